import { basename, dirname, join } from 'node:path';
import { eventMapsOf } from '../entries';
import type { HookEntry, Problem, Source } from '../manifest';
import { memberOf, nodeAt, type Located, type ObjectNode, type Parsed, type TreeNode } from '../../../base/syntax/tree';
import { judgeDuplicates } from './duplicate-keys';
import { judgeEventMap } from './event-maps';
import { judgeSyntax } from './file-syntax';
import { judgeMisreadValues } from './misread-values';
import { doubtFixesNearMatchers, mismatchedHeadersIn } from './parted-matchers';
import { traceTo } from './root-causes';
import { splitItemsIn } from './split-items';
import { unindentedEventsIn } from './unindented-events';
import { hosts, layoutOf } from '../../../hosts/hosts';
import { markOf, Judge } from '../../../hosts/files/judge';

interface ParsedFile extends Parsed {
  text: string;
  hasByteOrderMark: boolean;
  hostVersion: string | undefined;
  hooks: readonly HookEntry[];
}

function judgeUnread(judge: Judge, belongsIn: string, [hook]: readonly HookEntry[]): void {
  if (!hook) return;
  const { source, host } = judge;
  const [here, there] = [source.file, belongsIn].map((file) => join(basename(dirname(file)), basename(file)));
  // A worktree's file is the main checkout's file on another branch: nothing is wrong with it.
  const isInWorktree = here === there;
  const place =
    source.scope === 'agent' ? "a plugin's agents" : isInWorktree ? 'a linked worktree' : 'a file in this place';
  judge.report({
    kind: 'unread-file',
    effect: 'file-dropped',
    range: memberOf(judge.root, 'hooks')?.keyRange ?? hook.eventRange,
    harmless: isInWorktree,
    cause: `${host.name} reads no hooks from ${place}.`,
    consequence: isInWorktree ? `It runs those in ${belongsIn}.` : 'None of them runs.',
    remedy: isInWorktree ? '' : `Move them to ${there}.`,
  });
}

/** From a syntax error on, the tree is the parser's guess. Only what was complete before it can be judged. */
function standsBefore({ kind, path, range }: Problem, root: TreeNode | undefined, brokenAt: number): boolean {
  const subject = kind.endsWith('-event') ? range : nodeAt(root, path)?.range;
  return path.length > 0 && subject !== undefined && subject.end < brokenAt - 1;
}

/** Each fault was found and mended by itself. Its neighbours may show that something else was meant. */
function weighTogether(judge: Judge, root: ObjectNode, maps: readonly Located[]): void {
  for (const map of maps) doubtFixesNearMatchers(judge, map);
  const inMaps = maps.flatMap((map) => [...splitItemsIn(judge, map), ...mismatchedHeadersIn(judge, map)]);
  traceTo(judge, [...inMaps, ...unindentedEventsIn(judge, root)]);
}

/** What the host makes of a file when it loads it. */
export function verdictOn(source: Source, reading: ParsedFile): Problem[] {
  const { text, root, faults } = reading;
  const judge = new Judge(hosts[source.host], layoutOf(source), source, text, reading, reading.hostVersion);
  if (source.belongsIn) {
    judgeUnread(judge, source.belongsIn, reading.hooks);
    return judge.problems;
  }
  judgeSyntax(judge, faults, reading.hasByteOrderMark);
  const ofSyntax = judge.problems.length;
  if (root?.type === 'object') {
    judgeDuplicates(judge, root);
    const maps = judge.layout.loading.judgeFile(judge, root) ? eventMapsOf(source, root) : [];
    for (const map of maps) {
      judgeEventMap(judge, map);
      if (judge.layout.format === 'yaml') judgeMisreadValues(judge, map);
    }
    if (judge.problems.length > ofSyntax) weighTogether(judge, root, maps);
  } else if (root) {
    judge.report({
      kind: 'invalid-structure',
      effect: 'file-dropped',
      range: markOf(root),
      cause: 'The file must hold one object.',
      remedy: 'Write { "hooks": { … } }.',
    });
  }
  const brokenAt = faults.find(({ kind }) => kind === 'malformed')?.range.start;
  if (brokenAt === undefined) return judge.problems;
  // Broken TOML is read again without the bad line, which may leave any table incomplete.
  if (judge.layout.format === 'toml') return judge.problems.slice(0, ofSyntax);
  return judge.problems.filter((problem, index) => index < ofSyntax || standsBefore(problem, root, brokenAt));
}
