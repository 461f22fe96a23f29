import settingShapes from '../../../hosts/claude/setting-shapes.json';
import type { Shape } from '../../../hosts/model';
import { declaredHooks } from '../entries';
import type { SourceKind } from '../manifest';
import { booleanAt, memberOf, membersOf, nodeAt, type ObjectNode } from '../syntax/tree';
import { mismatchesOf } from './shape';
import { holdsGuard, isMatcherGroup } from './stray-guards';
import { judgeStrays } from './stray-hooks';
import { markOf, type Verdict } from './verdict';
import { explainMismatch } from './wrong-values';

const STRING: Shape = { type: 'string' };

const FILE_SHAPES: Partial<Record<`${string} ${SourceKind}`, Shape>> = {
  'claude settings': { type: 'object', fields: settingShapes as Record<string, Shape> },
  'claude plugin-hooks': { type: 'object', fields: { description: STRING, modules: { type: 'array', items: STRING } } },
  'claude plugin-manifest': { type: 'object', fields: { name: STRING, version: STRING }, required: ['name'] },
  'codex codex-hooks': {
    type: 'object',
    fields: { description: { type: 'union', options: [STRING, { type: 'null' }] } },
  },
};

function judgeTypes(verdict: Verdict, root: ObjectNode): void {
  const { host, kind, scope } = verdict.source;
  const shape = FILE_SHAPES[`${host} ${kind}`];
  // A policy is never dropped for one bad value.
  if (!shape || scope === 'managed') return;
  const spreads = kind === 'plugin-hooks' && holdsGuard(root, { anyGroup: false });
  for (const mismatch of mismatchesOf(root, shape, [])) {
    const isOfFile = mismatch.path.length === 0;
    const explained = explainMismatch(verdict, isOfFile ? { ...mismatch, path: ['plugin.json'] } : mismatch);
    verdict.report({ kind: 'invalid-setting', effect: 'file-dropped', spreads, path: mismatch.path, ...explained });
  }
}

function judgeHookFilePaths(verdict: Verdict, root: ObjectNode): void {
  const isClaude = verdict.source.host === 'claude';
  for (const { node, path } of declaredHooks(root)) {
    if (node.type !== 'string' || (node.value.startsWith('./') && (!isClaude || node.value.endsWith('.json'))))
      continue;
    const isBare = /^\w.*\.json$/.test(node.value);
    verdict.report({
      kind: 'invalid-setting',
      effect: isClaude ? 'file-dropped' : 'entry-dropped',
      range: node.range,
      path,
      cause: 'The path of a hook file must start with "./" and end with ".json".',
      remedy: "Name the file from the plugin's folder.",
      correction: isBare ? verdict.rewrite(node, `./${node.value}`, 'Start the path with "./"') : undefined,
    });
  }
}

/** Judges everything in a file besides its event maps. False when those are not worth judging. */
export function judgeTopLevel(verdict: Verdict, root: ObjectNode): boolean {
  const { kind, scope } = verdict.source;
  judgeTypes(verdict, root);
  const strays = judgeStrays(verdict, root);
  const map = nodeAt(root, ['hooks']);
  const groupKey = memberOf(root, 'matcher') ?? memberOf(map, 'type');
  if (kind === 'plugin-hooks' && map?.type === 'object' && groupKey && isMatcherGroup(root)) {
    const wording = {
      cause: `"${groupKey.key}" here makes the file look like one matcher group.`,
      remedy: 'Put the group in a list under an event.',
    };
    verdict.report({ kind: 'invalid-structure', ...verdict.malformed(true), range: groupKey.keyRange, ...wording });
    return false;
  }
  if (kind === 'plugin-manifest') judgeHookFilePaths(verdict, root);
  if (kind === 'plugin-hooks' && strays.size === 0 && !memberOf(root, 'hooks') && !memberOf(root, 'modules')) {
    verdict.report({
      kind: 'invalid-structure',
      effect: 'file-dropped',
      range: markOf(root),
      cause: 'The file has neither "hooks" nor "modules".',
      remedy: 'Add "hooks": { … }.',
    });
  }
  for (const member of kind === 'codex-hooks' ? membersOf(root) : []) {
    const { key, keyRange } = member;
    if (key === 'hooks' || key === 'description' || strays.has(member)) continue;
    const correction = { title: `Remove "${key}"`, safe: member.value.type === 'string', remove: [key] };
    verdict.report({
      kind: 'invalid-setting',
      effect: 'file-dropped',
      range: keyRange,
      path: [key],
      cause: `Only "hooks" and "description" may stand here, not "${key}".`,
      remedy: 'Remove it.',
      correction,
    });
  }
  const policy = memberOf(root, 'allowManagedHooksOnly');
  if (policy && booleanAt(policy.value) && kind === 'settings' && scope !== 'managed') {
    verdict.report({
      kind: 'ignored-field',
      effect: 'ignored',
      range: policy.keyRange,
      path: [policy.key],
      cause: `"${policy.key}" works only in managed settings, so every hook still runs.`,
      remedy: 'Move it there, or remove it.',
    });
  }
  return true;
}
