import type { Layout } from '../../hosts/files/layout';
import type { HookEntry, Manifest, Problem, Source } from '../../hosts/files/manifest';
import { hosts, layoutOf } from '../../hosts/hosts';

export * from '../../hosts/files/manifest';

export const formatOf = (source: Source): Layout['format'] => layoutOf(source).format;

/** Managed and plugin files belong to someone else, and another host's file is edited as that host's. */
export const isEditable = (source: Source): boolean => source.scope !== 'managed' && !source.plugin && !source.owner;

/** Finds the problem that keeps the host from loading a hook of this file, if there is one. */
export function dropsIn({ problems }: Manifest): (hook: HookEntry) => Problem | undefined {
  const ofFile = problems.find(({ effect }) => effect === 'file-dropped');
  const ofEntries = problems.filter(({ effect }) => effect === 'entry-dropped');
  const byPath = new Map(ofEntries.toReversed().map((problem) => [problem.path.join('\0'), problem]));
  return ({ path }) =>
    ofFile ??
    (byPath.size > 0
      ? path.map((_, index) => byPath.get(path.slice(0, index + 1).join('\0'))).find(Boolean)
      : undefined);
}

/** The folder in which a handler asks to start, from the one where its host starts hooks. */
export function ownFolderOf({ source, fields }: HookEntry): string {
  return hosts[source.host].running.ownFolder?.(fields, source.plugin?.root) || '.';
}

/** Whether Hookwright can run a hook as its host would. */
export const isRunnable = ({ type, source }: HookEntry): boolean =>
  (type === 'command' || type === 'http') && !hosts[source.host].fromDocs;
