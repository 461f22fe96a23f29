// Valid YAML that does not say what it seems to: part of an unquoted value is taken as syntax, and no parser objects.
import {
  itemsOf,
  membersOf,
  stringAt,
  type JsonPath,
  type Located,
  type Member,
  type Range,
} from '../../../base/syntax/tree';
import { beforeComment, inYamlQuotes, quotingAdvice } from '../../../base/syntax/yaml-quoting';
import type { Judge } from '../../../hosts/files/judge';
import { lineEnd } from '../edit/spans';

interface Misreading {
  cause: string;
  /** As a command, the written text can mean only one thing. */
  isPlainShell: boolean;
}

/** `!!str` and `&name` are YAML that is written on purpose. */
const TAG = /^!(?!!|\s+[|>])/;
const ANCHOR = /^&(?!\w)/;
const SHELL_TEST = /^\[\[? (?:-[a-zA-Z] |! |\S+ (?:[=!]?=|-[a-z]{2}) )/;
const SHELL_GROUP = /^\{ .*; ?\}$/;

function misreadingOf(written: string, isCut: boolean, isCommand: boolean): Misreading | undefined {
  if (TAG.test(written))
    return { cause: 'YAML reads the ! that starts this value as a tag', isPlainShell: written.startsWith('! ') };
  if (ANCHOR.test(written))
    return { cause: 'YAML reads the & that starts this value as an anchor', isPlainShell: false };
  if (isCut) return { cause: 'YAML reads the rest of this value, from the # on, as a comment', isPlainShell: true };
  if (isCommand && SHELL_TEST.test(written)) return { cause: 'YAML reads this test as a list', isPlainShell: true };
  if (isCommand && SHELL_GROUP.test(written)) return { cause: 'YAML reads these braces as a map', isPlainShell: true };
  return undefined;
}

/** From the colon on, since a value's own range leaves out what YAML took as syntax. */
function writtenRange(text: string, { keyRange, value }: Member, isInFlow: boolean): Range | undefined {
  const lead = /^:\s+/.exec(text.slice(keyRange.end, value.range.end + 1))?.[0];
  if (!lead) return undefined;
  const start = keyRange.end + lead.length;
  const end = isInFlow ? value.range.end : lineEnd(text, value.range.end);
  return { start, end: start + beforeComment(text.slice(start, end)).length };
}

/** A value that is no text has had its cost put on it already. */
function consequenceOf({ problems, reader }: Judge, { start, end }: Range, isText: boolean): string {
  if (isText) return `${reader} gets the value without it.`;
  return problems.find(({ range }) => start <= range.start && range.end <= end)?.consequence ?? '';
}

function judgeMember(judge: Judge, member: Member, path: JsonPath, isInFlow: boolean): void {
  const { key, value } = member;
  const read = stringAt(value);
  const isCommand = judge.layout.handler.command.includes(key);
  const isCollection = value.type === 'array' || value.type === 'object';
  const range = isCommand || !isCollection ? writtenRange(judge.text, member, isInFlow) : undefined;
  if (!range) return;
  const written = judge.text.slice(range.start, range.end);
  // A value that broke the syntax is in the tree as it was meant, and has its finding.
  const misreading = written !== read && misreadingOf(written, range.end > value.range.end, isCommand);
  if (!misreading) return;
  judge.report({
    kind: 'misread-value',
    effect: 'misread',
    range,
    path,
    cause: `${misreading.cause}.`,
    consequence: consequenceOf(judge, range, read !== undefined),
    remedy: quotingAdvice(written),
    correction: {
      title: 'Quote the value',
      safe: isCommand && misreading.isPlainShell,
      edits: [{ range, text: inYamlQuotes(written) }],
    },
  });
}

export function judgeMisreadValues(judge: Judge, { node, path }: Located): void {
  itemsOf(node).forEach((item, index) => judgeMisreadValues(judge, { node: item, path: [...path, index] }));
  for (const member of membersOf(node)) {
    const own = [...path, member.key];
    judgeMember(judge, member, own, judge.text[node.range.start] === '{');
    judgeMisreadValues(judge, { node: member.value, path: own });
  }
}
