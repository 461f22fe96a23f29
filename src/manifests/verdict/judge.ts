import { basename, dirname, join } from 'node:path';
import { eventMapsOf } from '../entries';
import type { HookEntry, Problem, Source } from '../manifest';
import { memberOf, nodeAt, type Parsed, type TreeNode } from '../syntax/tree';
import { judgeDuplicates } from './duplicate-keys';
import { judgeEventMap } from './event-maps';
import { judgeSyntax } from './file-syntax';
import { judgeTopLevel } from './top-level';
import { markOf, Verdict } from './verdict';

export interface Reading extends Parsed {
  text: string;
  hasByteOrderMark: boolean;
  hostVersion: string | undefined;
  hooks: readonly HookEntry[];
}

function judgeUnread(verdict: Verdict, belongsIn: string, [hook]: readonly HookEntry[]): void {
  if (!hook) return;
  const { source, host } = verdict;
  const [here, there] = [source.file, belongsIn].map((file) => join(basename(dirname(file)), basename(file)));
  // A worktree's file is the main checkout's file on another branch: nothing is wrong with it.
  const isInWorktree = here === there;
  const place =
    source.scope === 'agent' ? "a plugin's agents" : isInWorktree ? 'a linked worktree' : 'a file in this place';
  verdict.report({
    kind: 'unread-file',
    effect: 'file-dropped',
    range: memberOf(verdict.root, 'hooks')?.keyRange ?? hook.eventRange,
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

/** What the host makes of a file when it loads it. */
export function judge(source: Source, reading: Reading): Problem[] {
  const { text, root, faults } = reading;
  const verdict = new Verdict(source, text, reading, reading.hostVersion);
  if (source.belongsIn) {
    judgeUnread(verdict, source.belongsIn, reading.hooks);
    return verdict.problems;
  }
  judgeSyntax(verdict, faults, reading.hasByteOrderMark);
  const ofSyntax = verdict.problems.length;
  if (root?.type === 'object') {
    judgeDuplicates(verdict, root);
    const maps = judgeTopLevel(verdict, root) ? eventMapsOf(source, root) : [];
    for (const map of maps) judgeEventMap(verdict, map);
  } else if (root) {
    verdict.report({
      kind: 'invalid-structure',
      effect: 'file-dropped',
      range: markOf(root),
      cause: 'The file must hold one object.',
      remedy: 'Write { "hooks": { … } }.',
    });
  }
  const brokenAt = faults.find(({ kind }) => kind === 'malformed')?.range.start;
  if (brokenAt === undefined) return verdict.problems;
  // Broken TOML is read again without the bad line, which may leave any table incomplete.
  if (source.kind === 'codex-config') return verdict.problems.slice(0, ofSyntax);
  return verdict.problems.filter((problem, index) => index < ofSyntax || standsBefore(problem, root, brokenAt));
}
