// What the hosts' plugins have in common.
import { join, resolve } from 'node:path';
import { isInside } from '../../base/paths';
import { parseJson } from '../../base/syntax/json';
import { listed, nodeAt, stringAt, type Located, type TreeNode } from '../../base/syntax/tree';
import { readText } from '../../base/text-file';
import { MAX_SETTINGS_BYTES } from '../../contract/registration';
import type { Judge } from './judge';
import type { Effect, Plugin } from './manifest';

export const standardHooksOf = (root: string): string => join(root, 'hooks', 'hooks.json');

/** Ends the id of a plugin that the user keeps among their skills, and has not installed. */
export const SKILLS_FOLDER_SUFFIX = '@skills-dir';

export const isSkillsFolderPlugin = ({ id }: Plugin): boolean => id.endsWith(SKILLS_FOLDER_SUFFIX);

/** An index that cannot be read lists nothing, for the host as for us. */
export function readIndex(file: string): TreeNode | undefined {
  try {
    return parseJson(readText(file, MAX_SETTINGS_BYTES) ?? '').root;
  } catch {
    return undefined;
  }
}

/** What an object has under "hooks", if anything. */
export function hooksIn({ node, path }: Located): Located[] {
  const hooks = nodeAt(node, ['hooks']);
  return hooks ? [{ node: hooks, path: [...path, 'hooks'] }] : [];
}

/** What a plugin.json has under "hooks": paths of hook files, and hooks written inline. */
export function declaredHooks(root: TreeNode | undefined): Located[] {
  const node = nodeAt(root, ['hooks']);
  return node ? listed(node, ['hooks']) : [];
}

export const inlineHooks = (root: TreeNode): Located[] =>
  declaredHooks(root).filter(({ node }) => node.type !== 'string');

/** The hook files that a plugin.json names. A path cannot leave the plugin. */
export function namedHookFiles(root: string, descriptor: TreeNode | undefined): string[] {
  return declaredHooks(descriptor)
    .flatMap(({ node }) => stringAt(node) ?? [])
    .filter((path) => path.endsWith('.json'))
    .map((path) => resolve(root, path))
    .filter((file) => isInside(root, file));
}

export function judgeHookFilePaths(judge: Judge, root: TreeNode, form: RegExp, effect: Effect): void {
  for (const { node, path } of declaredHooks(root)) {
    if (node.type !== 'string' || form.test(node.value)) continue;
    const isBare = /^\w.*\.json$/.test(node.value);
    judge.report({
      kind: 'invalid-setting',
      effect,
      range: node.range,
      path,
      cause: 'The path of a hook file must start with "./" and end with ".json".',
      remedy: "Name the file from the plugin's folder.",
      correction: isBare ? judge.rewrite(node, `./${node.value}`, 'Start the path with "./"') : undefined,
    });
  }
}
