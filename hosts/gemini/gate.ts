// What Gemini's files, taken together, say against a hook.
import { dirname } from 'node:path';
import { isInside, realPath } from '../../base/paths';
import { booleanAt, listed, membersOf, nodeAt, stringAt, valueOf, type TreeNode } from '../../base/syntax/tree';
import type { Gate, HookEntry, Manifest, Obstacle } from '../files/manifest';
import { geminiEvents } from './events';
import { hooksSwitchIn, isOff } from './layouts';

interface GeminiSetup {
  /** Weakest first. */
  settings: Manifest[];
  /** The hook files of the extensions that are on in this folder. */
  extensions: Manifest[];
  /** The file in which the user has refused to trust this folder. */
  distrustedIn: string | undefined;
}

/** Whether the user has refused the folder. About one that is not listed, Gemini asks when it starts. */
export function isDistrusted(folder: string, rules: TreeNode | undefined, settings: Manifest[]): boolean {
  const asks = settings
    .filter(({ source }) => source.scope !== 'project')
    .map(({ root }) => booleanAt(root, 'security', 'folderTrust', 'enabled'))
    .findLast((value) => value !== undefined);
  const [closest] = membersOf(rules)
    .filter(({ key, value }) =>
      isInside(realPath(stringAt(value) === 'TRUST_PARENT' ? dirname(key) : key), realPath(folder)),
    )
    .toSorted((a, b) => b.key.length - a.key.length);
  return asks !== false && stringAt(closest?.value) === 'DO_NOT_TRUST';
}

const nameOf = ({ fields }: HookEntry): unknown => fields.name || fields.command;

/** Whether Gemini gets as far as the matcher of a handler's group. */
function isRegistered({ source, path, fields }: HookEntry): boolean {
  const isListed = typeof path[2] === 'number' || !source.plugin;
  const isInGroup = path[0] === 'hooks' && path.at(-2) === 'hooks' && typeof path.at(-1) === 'number';
  return isListed && isInGroup && fields.type === 'command' && Boolean(fields.command);
}

function hasBrokenMatcher({ group, event }: HookEntry): boolean {
  const matcher = valueOf(nodeAt(group, ['matcher']));
  const isCompared = geminiEvents.some(({ name, matcher: field }) => name === event && field);
  return isCompared && Boolean(matcher) && typeof matcher !== 'string';
}

const switchedOffIn = ({ source }: Manifest, what: string): Obstacle => ({
  inactivity: source.scope === 'managed' ? 'policy' : 'disabled',
  reason: `${what} in ${source.file}.`,
});

export function geminiGate({ settings, extensions, distrustedIn }: GeminiSetup): Gate {
  const layers = settings.filter(({ source }) => !distrustedIn || source.scope !== 'project');
  const switches = layers.flatMap((manifest) => {
    const setting = hooksSwitchIn(manifest.root);
    return setting ? [isOff(setting) && manifest] : [];
  });
  const allOff = switches.at(-1);
  const disabled = new Map(
    layers.flatMap((manifest) => {
      const list = nodeAt(manifest.root, ['hooksConfig', 'disabled']);
      return (list ? listed(list, []) : []).map(({ node }) => [valueOf(node), manifest] as const);
    }),
  );
  // A "hooks" that is no object takes the place of those in the weaker files.
  const lastWipe = layers.findLastIndex(({ root }) => (nodeAt(root, ['hooks'])?.type ?? 'object') !== 'object');
  const wiped = new Set(layers.slice(0, Math.max(lastWipe, 0)).map(({ source }) => source.file));
  const loaded = [...(distrustedIn ? [] : layers.filter(({ source }) => !wiped.has(source.file))), ...extensions];
  const spoilers = new Map(
    loaded
      .flatMap(({ hooks, dropped }) => (dropped ? [] : hooks))
      .filter((hook) => isRegistered(hook) && !disabled.has(nameOf(hook)) && hasBrokenMatcher(hook))
      .map((hook) => [hook.event, hook]),
  );

  return (hook) => {
    const { plugin, file } = hook.source;
    if (allOff) return switchedOffIn(allOff, 'hooksConfig.enabled is false');
    if (plugin && !extensions.some(({ source }) => source.file === file))
      return { inactivity: 'plugin-disabled', reason: `The extension ${plugin.id} is not enabled in Gemini CLI here.` };
    if (distrustedIn && !plugin) {
      const reason = `${distrustedIn} says not to trust this folder, so Gemini CLI runs no hook of any settings file here. Change that with /permissions.`;
      return { inactivity: 'disabled', reason };
    }
    if (wiped.has(file)) {
      const reason = `"hooks" is no object in ${layers[lastWipe]?.source.file}, and replaces the hooks of this file.`;
      return { inactivity: 'entry-dropped', reason };
    }
    const list = disabled.get(nameOf(hook));
    if (list) return switchedOffIn(list, 'hooksConfig.disabled lists it');
    const spoiler = spoilers.get(hook.event);
    return (
      spoiler && {
        inactivity: 'entry-dropped',
        reason: `The matcher of the hook at ${spoiler.source.file}:${spoiler.line} is no string, so Gemini CLI runs no ${hook.event} hook at all.`,
      }
    );
  };
}
