import { basename, dirname, join } from 'node:path';
import { isInside } from '../../../base/paths';
import { effectsOf, type EffectOf } from '../../scripts/summary';
import { onCommands, type Subject } from '../reading/subject';
import type { Rule } from '../rule';

const OUTSIDE = 'An installed plugin is a copy of its own folder alone, so this will not be found there.';
const BY_NAME =
  "An installed plugin lies in a folder named after its version, so no package has the plugin's name. Put the plugin's root on sys.path, and import from there.";

function faultOf(
  { name, file, folders }: EffectOf<'unresolved'>,
  at: string,
  { hook, context }: Subject,
): string | undefined {
  const { plugin } = hook.source;
  if (file) {
    const isOwn =
      isInside(plugin?.root ?? context.places.project, file) &&
      !/[\\/](dist|build|node_modules|\.?venv)[\\/]|\.env/.test(file);
    return isOwn
      ? `${basename(file)} does not exist, so the hook fails here. Correct the path, or add the file.`
      : undefined;
  }
  if (!plugin) return undefined;
  if (folders.length === 0) {
    const manifests = [plugin.root, dirname(at)].map((folder) => context.disk.script(join(folder, 'package.json')));
    const isDeclared = manifests.some(Boolean) || /^(bun|npm|jsr|https?)\b|^#/.test(name);
    return isDeclared
      ? undefined
      : `The plugin neither holds nor declares ${name}, so the hook fails where it is installed. Bundle the package into the script.`;
  }
  const [top] = name.split('.');
  const isOwnName = [plugin.id.replace(/@.*/, ''), basename(plugin.root)].some(
    (own) => own.replaceAll('-', '_') === top,
  );
  return isOwnName && folders.includes(dirname(plugin.root)) ? BY_NAME : undefined;
}

export const unavailableImport: Rule = {
  id: 'unavailable-import',
  category: 'Commands',
  severity: 'warning',
  summary: 'A script loads code that will not be there',
  description:
    "A plugin is installed as a copy of its own folder, in a folder named after its version. What lies beside or above it in the author's repository is gone, and no package has the plugin's name. A relative import or a sourced file that does not exist is reported too, in any hook.",
  checkHook: onCommands(function* (subject) {
    const { hook, behaviour, context } = subject;
    const root = hook.source.plugin?.root;
    const ordinary = new Set(
      behaviour.endings.flatMap(({ isOptIn, isRecovery, effects }) => (isOptIn || isRecovery ? [] : effects)),
    );
    for (const load of effectsOf(behaviour, 'unresolved').filter((each) => ordinary.has(each) && !each.isOptional)) {
      const message = load.at.source.file && faultOf(load, load.at.source.file, subject);
      if (message) yield { ...subject.mark(load.at), message };
    }
    for (const { file, through, at } of effectsOf(behaviour, 'load')) {
      // The user's own files are where they are, whichever folder the plugin is in.
      const isOfUser = !isInside(context.places.project, file) && !isInside(dirname(dirname(root ?? '')), file);
      if (!root || !isInside(root, at.source.file ?? root) || isOfUser) continue;
      if (!isInside(root, file)) yield { ...subject.mark(at), message: `${OUTSIDE} Move it into the plugin.` };
      else if (through && !isInside(root, through)) yield { ...subject.mark(at), message: BY_NAME };
    }
  }),
};
