import { statSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { groupBy } from '../base/group-by';
import { stateFolder, type Places } from './places';
import { MEGABYTE, readText } from '../base/text-file';

export const MAX_FINDINGS = 2000;
const SEVERITIES = ['error', 'warning'] as const;

const count = z.int().check(z.nonnegative());

/** As in the Language Server Protocol: from 0, in UTF-16 code units. */
const position = z.object({ line: count, character: count });

const cause = z.object({
  session: z.string(),
  /** The subagent that made the edit, until it stops. */
  agent: z.optional(z.string()),
  host: z.string(),
  tool: z.string(),
  /** What was edited. For a broken caller, this is not the finding's own file. */
  file: z.string(),
  time: z.number(),
});

/** What an agent knows of a finding. `held` waits until it moves on, or if it is about something unused, until it stops. */
const status = z.enum(['new', 'held', 'told', 'reminded']);

const recipient = z.object({ session: z.string(), agent: z.optional(z.string()), status });

const finding = z.object({
  /** From the project's root, with forward slashes. */
  file: z.string(),
  /** In a notebook: the cell, from 1, that the range is in. */
  cell: z.optional(count),
  range: z.object({ start: position, end: position }),
  /** Recognises the finding after its line has moved, without keeping the line. */
  lineHash: z.string(),
  /** How many like it in the file are not the agent's. When only they are left, this one is fixed. */
  twins: count,
  /** Of its file and its cause's file, as last checked. */
  stamp: z.string(),
  checker: z.string(),
  severity: z.enum(SEVERITIES),
  rule: z.string(),
  message: z.string(),
  url: z.optional(z.string()),
  cause,
  status,
  kind: z.optional(z.enum(['syntax', 'security', 'type', 'unresolved', 'duplicate', 'unused'])),
  /** Where the author is not certain: all who may be. `cause` and `status` are then the first one's. */
  suspects: z.optional(z.array(recipient).check(z.minLength(1))),
});

const skip = z.object({
  session: z.string(),
  checker: z.string(),
  reason: z.string(),
  told: z.boolean(),
});

const findingsRecord = z.object({ version: z.literal(1), findings: z.array(finding), skips: z.array(skip) });

export type Severity = (typeof SEVERITIES)[number];
export type Position = z.infer<typeof position>;
export type Cause = z.infer<typeof cause>;
export type Finding = z.infer<typeof finding>;
export type Recipient = z.infer<typeof recipient>;
export type Skip = z.infer<typeof skip>;
type FindingsRecord = z.infer<typeof findingsRecord>;

export const FINDINGS_FILE = 'findings.json';
export const findingsFile = (places: Places): string => join(stateFolder(places), FINDINGS_FILE);

/** The errors that agents brought in and nobody has fixed. A missing or damaged record reads as empty. */
export function readFindings(places: Places): FindingsRecord {
  try {
    const record = findingsRecord.parse(JSON.parse(readText(findingsFile(places), 8 * MEGABYTE) ?? ''));
    // A repository can ship this file.
    const findings = record.findings.filter((open) => staysInside(open.file) && staysInside(open.cause.file));
    return { ...record, findings: findings.slice(-MAX_FINDINGS) };
  } catch {
    return { version: 1, findings: [], skips: [] };
  }
}

const staysInside = (file: string): boolean => !file.split(/[\\/]/).includes('..') && !file.includes('\0');

/** `file:line:col`, counted from 1. */
export function findingPlace({ file, cell, range: { start } }: Finding): string {
  return `${file}:${cell === undefined ? '' : `cell ${cell}:`}${start.line + 1}:${start.character + 1}`;
}

/** Errors first, then in reading order. */
export function compareFindings(a: Finding, b: Finding): number {
  return (
    SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
    a.file.localeCompare(b.file) ||
    (a.cell ?? 0) - (b.cell ?? 0) ||
    a.range.start.line - b.range.start.line ||
    a.range.start.character - b.range.start.character
  );
}

function isSameFault(a: Finding, b: Finding): boolean {
  if (a.kind || b.kind) return a.kind === b.kind || (a.rule !== '' && a.rule === b.rule);
  return (
    a.range.start.character === b.range.start.character &&
    (a.message === b.message || (a.rule !== '' && a.rule === b.rule))
  );
}

/** Groups the findings in which several checkers describe one fault: alike, on one line, and nearest to each other. */
export function faultsOf(findings: readonly Finding[]): [Finding, ...Finding[]][] {
  const lines = groupBy(findings, ({ file, cell, range }) => `${file} ${cell} ${range.start.line}`);
  return lines.flatMap(([, onLine]) => {
    const faults: [Finding, ...Finding[]][] = [];
    for (const finding of onLine) {
      const distance = ([{ range }]: [Finding, ...Finding[]]): number =>
        Math.abs(range.start.character - finding.range.start.character);
      const [nearest] = faults
        .filter((fault) => isSameFault(fault[0], finding) && fault.every(({ checker }) => checker !== finding.checker))
        .toSorted((a, b) => distance(a) - distance(b));
      if (nearest) nearest.push(finding);
      else faults.push([finding]);
    }
    return faults;
  });
}

/** One finding for each fault. */
export const distinctFindings = (findings: readonly Finding[]): Finding[] => faultsOf(findings).map(([first]) => first);

export const stampOf = ({ mtimeMs, ctimeMs, size, ino }: Stats): string => `${mtimeMs} ${ctimeMs} ${size} ${ino}`;

/** Changes whenever a file does. Empty when it is missing. */
export function fileStamp(file: string): string {
  try {
    return stampOf(statSync(file));
  } catch {
    return '';
  }
}

export function findingStamp(project: string, open: Pick<Finding, 'file' | 'cause'>, stamp = fileStamp): string {
  return [open.file, open.cause.file].map((file) => stamp(join(project, file))).join();
}

/** False once its file, or the file whose edit caused it, has changed since the last check. */
export const isCurrent = (project: string, open: Finding): boolean => open.stamp === findingStamp(project, open);
