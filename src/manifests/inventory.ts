import { HOST_IDS, INSTALL_SCOPES, type Places } from '../../hooks-runtime/contract/places';
import { PAUSED_CONDITION } from '../hosts/condition';
import { problemDropping, type HookEntry, type Manifest } from './manifest';
import { parseManifest, readManifest } from './parse';
import { standardSource } from './sources/standard';

export type Inactivity =
  | 'file-dropped'
  | 'entry-dropped'
  | 'unread'
  | 'disabled'
  | 'policy'
  | 'plugin-disabled'
  | 'untrusted'
  | 'paused'
  | 'never-matches';

export interface Hook extends HookEntry {
  active: boolean;
  /** Why it will not run, as a sentence. Absent for an active hook. */
  reason?: string;
  inactivity?: Inactivity;
}

export interface Inventory {
  places: Places;
  /** The files that exist, with or without hooks. */
  manifests: Manifest[];
  hooks: Hook[];
  /** Files and folders whose change, arrival or removal may change the inventory. */
  watchPaths: string[];
}

/** Every hook of both hosts for a project. `unsaved` holds text, by path, to use instead of what is on disk. */
export function loadInventory(places: Places, unsaved: ReadonlyMap<string, string> = new Map()): Inventory {
  const sources = HOST_IDS.flatMap((host) =>
    INSTALL_SCOPES.filter((scope) => host === 'claude' || scope !== 'local').map((scope) =>
      standardSource(places, host, scope),
    ),
  ).reverse();
  const manifests = sources.flatMap((source) => {
    const text = unsaved.get(source.file);
    return (text === undefined ? readManifest(source) : parseManifest(source, text)) ?? [];
  });
  const hooks = manifests.flatMap((manifest) =>
    manifest.hooks.map((hook): Hook => {
      const problem = problemDropping(manifest, hook);
      if (problem)
        return {
          ...hook,
          active: false,
          inactivity: manifest.dropped ? 'file-dropped' : 'entry-dropped',
          reason: problem.cause,
        };
      if (hook.condition === PAUSED_CONDITION)
        return { ...hook, active: false, inactivity: 'paused', reason: 'It is paused.' };
      return { ...hook, active: true };
    }),
  );
  return { places, manifests, hooks, watchPaths: sources.map(({ file }) => file) };
}
