// What is right for the modelled release of a host, and too new for the one that reads the file.
import { PAUSED_CONDITION } from '../../../hosts/behaviour/matching';
import { parseMatcher } from '../../../hosts/matchers/matcher';
import type { HandlerField, HostEvent } from '../../../hosts/model';
import type { Problem, Wording } from '../manifest';
import { nodeAt, stringAt, valueOf, type Located, type TreeNode } from '../../../base/syntax/tree';
import type { Judge } from '../../../hosts/files/judge';

/** What ignoring a field does, and how to do without it. */
const WITHOUT: Record<string, [effect: string, instead: string]> = {
  if: ['the hook runs on every call that its matcher selects', 'filter in the script'],
  args: ['the command runs in a shell, without these arguments', 'put the arguments in "command"'],
  onFailure: ['a crash or a timeout blocks nothing', 'make the script exit 2 when it fails'],
  async: ['the agent waits for the hook', 'remove it'],
};
const PAUSE: [string, string] = ['this hook is not paused and still runs', 'resume it and pause all hooks instead'];

/** Values that ask for what a release without the field does anyway. */
const USUAL: Record<string, unknown> = { shell: 'bash', onFailure: 'continue' };

export function lacking(
  { reader }: Judge,
  lack: string,
  since: string,
  instead: string,
): Wording & Pick<Problem, 'kind'> {
  return { kind: 'needs-newer-host', cause: `${reader} ${lack}.`, remedy: `Use ${since} or newer, or ${instead}.` };
}

export function newerFieldWording(judge: Judge, { name, since }: HandlerField, node: TreeNode): Wording | undefined {
  const value = valueOf(node);
  if (!since || !judge.predates(since) || value === USUAL[name]) return undefined;
  const [effect, instead = 'remove it'] = (value === PAUSED_CONDITION ? PAUSE : WITHOUT[name]) ?? [];
  // Newer releases use the field, so its removal is not offered.
  return {
    ...lacking(judge, `ignores "${name}"${effect ? `, so ${effect}` : ''}`, since, instead),
    correction: undefined,
  };
}

export function judgeMatcherCommas(judge: Judge, event: HostEvent, { node: group, path }: Located): void {
  const since = judge.host.history?.commaMatchers;
  const node = nodeAt(group, ['matcher']);
  const text = stringAt(node);
  if (!since || !judge.predates(since) || !node || !text?.includes(',')) return;
  const matcher = parseMatcher(judge.source.host, event.name, text);
  if (matcher.kind !== 'names') return;
  const list = matcher.names.join('|');
  judge.report({
    ...lacking(judge, 'matches none of the names that commas join', since, `write "${list}"`),
    effect: text.includes('|') ? 'ignored' : 'entry-dropped',
    consequence: '',
    range: node.range,
    path,
    correction: judge.rename(node.range, list, false),
  });
}
