import { basename, dirname, join } from 'node:path';
import { isRecord } from '../../../base/json';
import { isInside } from '../../../base/paths';
import { parseObject } from '../../../hosts/answer/stdout';
import { foldersAbove } from '../../scripts/javascript/run';
import { placeOfText, textAt } from '../../scripts/source';
import { effectsOf, type EffectOf } from '../../scripts/summary';
import { ordinaryEffects } from '../reading/intentions';
import { onCommands, type Subject } from '../reading/subject';
import type { Rule } from '../rule';

type Plugin = NonNullable<Subject['hook']['source']['plugin']>;

const OUTSIDE = 'An installed plugin is a copy of its own folder alone, so this will not be found there.';
const BY_NAME =
  "An installed plugin lies in a folder named after its version, so no package has the plugin's name. Put the plugin's root on sys.path, and import from there.";

const PYTHON_MANIFESTS = ['requirements.txt', 'pyproject.toml', 'setup.py'];

function missingFile(file: string, { hook, context }: Subject): string | undefined {
  const isOwn =
    isInside(hook.source.plugin?.root ?? context.places.project, file) &&
    !/[\\/](dist|build|node_modules|\.?venv)[\\/]|\.env/.test(file);
  return isOwn
    ? `${basename(file)} does not exist, so the hook fails here. Correct the path, or add the file.`
    : undefined;
}

/** A package that the plugin declares is taken to be installed by one means or another. */
function missingNodePackage(name: string, from: string, root: string, { context }: Subject): string | undefined {
  const [top = name] = /^(@[^/]*\/)?[^/]*/.exec(name) ?? [];
  const folders = [...foldersAbove(from)].filter((folder) => isInside(root, folder));
  const manifests = folders.map((folder) => parseObject(context.disk.script(join(folder, 'package.json')) ?? ''));
  const isDeclared = manifests.some(
    (manifest) => manifest?.name === top || (isRecord(manifest?.dependencies) && top in manifest.dependencies),
  );
  if (isDeclared || /^(bun|npm|jsr|https?)\b|^(#|[@~]\/)/.test(name)) return undefined;
  return `The plugin neither holds ${top} nor has it among its dependencies, so the hook fails where it is installed. Bundle the package into the script.`;
}

function missingPythonPackage(name: string, { id, root }: Plugin, { context: { disk } }: Subject): string | undefined {
  const [top = '', next] = name.split('.');
  const isOwnName = [id.replace(/@.*/, ''), basename(root)].some((own) => own.replaceAll('-', '_') === top);
  if (isOwnName && (!next || [next, `${next}.py`].some((each) => disk.stat(join(root, each))))) return BY_NAME;
  // A module of the plugin's own may be on a search path that was not followed.
  if ([...PYTHON_MANIFESTS, top, `${top}.py`].some((each) => disk.stat(join(root, each)))) return undefined;
  return `Python does not come with ${top}, and nothing installs it with the plugin, so the hook fails for whoever lacks it. Start the script with uv run and declare the package, or do without it.`;
}

function faultOf({ name, file, folders, at }: EffectOf<'unresolved'>, subject: Subject): string | undefined {
  const { plugin } = subject.hook.source;
  const from = at.source.file;
  if (!from) return undefined;
  if (file) return missingFile(file, subject);
  if (!plugin) return undefined;
  return folders.length > 0
    ? missingPythonPackage(name, plugin, subject)
    : missingNodePackage(name, from, plugin.root, subject);
}

export const unavailableImport: Rule = {
  id: 'unavailable-import',
  category: 'Commands',
  severity: 'warning',
  summary: 'A script loads code that will not be there',
  description:
    "A plugin is installed as a copy of its own folder, in a folder named after its version. What lies beside or above it in the author's repository is gone, and no package has the plugin's name. Nor are packages there that it does not declare. In any hook, a sourced or imported file that does not exist is reported, and so is one that the language does not find by the name given.",
  checkHook: onCommands(function* (subject) {
    const { hook, behaviour, context } = subject;
    const root = hook.source.plugin?.root;
    const ordinary = ordinaryEffects(behaviour);
    for (const load of effectsOf(ordinary, 'unresolved').filter(({ isOptional }) => !isOptional)) {
      const message = faultOf(load, subject);
      if (message) yield { ...subject.mark(load.at), message };
    }
    for (const { name, right, at } of effectsOf(ordinary, 'misnamed-import')) {
      const written = placeOfText(at, name);
      const cause = right.startsWith('.')
        ? 'In an ES module, Node needs the whole name of a file'
        : 'A script that is started by its path lies in no package';
      yield {
        ...subject.mark(written),
        message: `${cause}, so ${name} is not found, and the hook fails. Write ${right}.`,
        fixes: textAt(written) === name ? subject.offer(`Change to ${right}`, written, right) : [],
      };
    }
    for (const load of [...effectsOf(behaviour, 'load'), ...effectsOf(ordinary, 'script')]) {
      const { file, at } = load;
      // The user's own files are where they are, whichever folder the plugin is in.
      const isOfUser = !isInside(context.places.project, file) && !isInside(dirname(dirname(root ?? '')), file);
      if (!root || !isInside(root, at.source.file ?? root) || isOfUser) continue;
      if (load.isOptional && load.kind === 'script') continue;
      // An optional partner that is missing costs only what it adds.
      const severity = load.kind === 'load' && load.hasStandIn ? 'hint' : 'warning';
      if (!isInside(root, file))
        yield { ...subject.mark(at), severity, message: `${OUTSIDE} Move it into the plugin.` };
      else if (load.kind === 'load' && load.through && !isInside(root, load.through))
        yield { ...subject.mark(at), message: BY_NAME };
    }
  }),
};
