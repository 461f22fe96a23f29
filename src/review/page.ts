import { structuredPatch } from 'diff';
import { basename } from 'node:path';
import type { Places } from '../../contract/places';
import { groupBy } from '../../base/group-by';
import { eventOf } from '../../hosts/hosts';
import type { Hook } from '../manifests/inventory';
import { fieldText } from '../editing/field-values';
import { hookName, hookTarget } from '../manifests/hook-name';
import { matcherLabel, sourcePath, typeLabel, withHostName } from '../manifests/labels';
import { unpausedFields } from '../manifests/pause-marker';
import { Disk } from '../rules/engine/disk';
import { abilitySentence } from '../rules/reading/ability-sentence';
import { digestOf, type Memory } from './memory';
import type { CodeLine, Review, ReviewedFile, ReviewedHook } from './messages';
import { INVISIBLE, risksOf } from './risks';
import { MAX_SCRIPTS, type Reach, type Subject, type Supplied } from './subjects';

const SHOWN_ELSEWHERE = new Set(['type', 'args', 'url', 'prompt', 'server', 'tool']);

function codeLine(text: string, gutter = ''): CodeLine {
  const visible = text.replace(INVISIBLE, (hidden) => `‹U+${hidden.codePointAt(0)?.toString(16)}›`);
  return { text: visible, gutter, risks: gutter === '-' ? [] : risksOf(text).map(({ label }) => label) };
}

function hookLines(hook: Hook): CodeLine[] {
  const target = hookTarget(hook)
    .split('\n')
    .map((line) => codeLine(line));
  if (hook.type === 'http') target[0]?.risks.push('sends the payload to this address');
  const others = Object.entries(unpausedFields(hook)).filter(
    ([name]) => name !== hook.commandField && !SHOWN_ELSEWHERE.has(name),
  );
  return [...target, ...others.map(([name, value]) => codeLine(`${name}: ${fieldText(value)}`))];
}

function diffLines(before: string, after: string): CodeLine[] {
  const patch = structuredPatch('', '', before, after, undefined, undefined, { maxEditLength: 2000 });
  const hunks = patch?.hunks.map(({ lines }) => lines) ?? [after.split('\n').map((line) => `+${line}`)];
  return hunks
    .flatMap((lines, index) => (index > 0 ? [' ⋯', ...lines] : lines))
    .filter((line) => !line.startsWith('\\'))
    .map((line) => codeLine(line.slice(1), line.charAt(0).trim()));
}

export const fingerprintOf = (subjects: readonly Subject[]): string => subjects.map(digestOf).join('');

export function reviewOf({ hooks, settings, subjects, truncated }: Supplied, memory: Memory, places: Places): Review {
  const known = new Set(memory.reviewed);
  const reviewed = new Set(subjects.filter((subject) => known.has(digestOf(subject))).map(({ file }) => file));
  const shown = ({ file, note }: Subject, lines: CodeLine[]): ReviewedFile => ({
    path: sourcePath(file, places),
    note,
    lines,
    reviewed: reviewed.has(file),
  });
  const reach = (
    file: string,
    { scripts, unfollowed }: Reach,
  ): Pick<ReviewedHook, keyof Reach | 'path' | 'reviewed'> => ({
    path: sourcePath(file, places),
    scripts: scripts.map((script) => sourcePath(script, places)),
    unfollowed: unfollowed.map((step) => codeLine(step).text),
    reviewed: [file, ...scripts].every((each) => reviewed.has(each)),
  });
  const disk = new Disk();
  const eventName = ({ source, event }: Hook): string => withHostName(event, source.host);
  return {
    title: `Hooks in ${basename(places.project)}`,
    fingerprint: fingerprintOf(subjects),
    reviewed: subjects.every(({ file }) => reviewed.has(file)),
    warning: truncated
      ? `Only the first ${MAX_SCRIPTS} scripts were read. The hooks run more than this page shows.`
      : undefined,
    changes: subjects.flatMap((subject) => {
      const { baseline = subject.text, pulled = false } = memory.files[subject.file] ?? {};
      return baseline === subject.text && !pulled ? [] : shown(subject, diffLines(baseline, subject.text));
    }),
    events: groupBy(hooks, ({ hook }) => eventName(hook)).map(([name, group]) => ({
      name,
      when: eventOf(group[0].hook.source.host, group[0].hook.event)?.when ?? '',
      hooks: group.map(({ hook, ...reached }) => ({
        name: hookName(hook),
        facts: [matcherLabel(hook), typeLabel(hook)].filter(Boolean).join(' · '),
        line: hook.line,
        can: abilitySentence(hook, places, disk),
        obstacle: hook.reason,
        lines: hookLines(hook),
        ...reach(hook.source.file, reached),
      })),
    })),
    settings: settings.map(({ setting: { file, line, name, kind, value }, ...reached }) => ({
      name,
      facts: kind,
      line,
      lines: value.split('\n').map((text) => codeLine(text)),
      ...reach(file, reached),
    })),
    scripts: subjects
      .filter(({ kind }) => kind === 'script')
      .map((script) => {
        const lines = script.text === '' ? [] : script.text.trimEnd().split('\n');
        return shown(
          script,
          lines.map((line, index) => codeLine(line, String(index + 1))),
        );
      }),
  };
}
