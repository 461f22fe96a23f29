import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { linesOf } from '../../../base/line-map';
import type { Diagnostic, Source } from '../checker';
import { codePointPosition, positionAt, readableSource } from '../source-text';
import { COMMON_WORDING, kindOf } from './kinds';

interface SarifRun {
  columnKind?: string;
  tool?: { driver?: { rules?: { id: string; helpUri?: string; defaultConfiguration?: { level?: string } }[] } };
  results?: {
    ruleId?: string;
    level?: string;
    message?: { text?: string };
    suppressions?: unknown[];
    locations?: {
      physicalLocation?: {
        artifactLocation?: { uri?: string };
        region?: { startLine?: number; startColumn?: number; endLine?: number; endColumn?: number };
      };
    }[];
  }[];
}

const MAX_LINE_LENGTH = 2000;

/** Where a tool ran. What it prints without a file's name is about `source`, if it was given one. */
export interface Run {
  cwd: string;
  source?: Source;
}

/** Diagnostics by file, and the lines of those files, which turn a tool's columns into ours. */
export class Report {
  readonly diagnostics = new Map<string, Diagnostic[]>();
  private readonly lines = new Map<string, string[]>();

  constructor(sources: readonly Source[] = []) {
    for (const { file, text } of sources) this.lines.set(file, linesOf(text));
  }

  linesOf(file: string): string[] {
    const lines = this.lines.get(file) ?? linesOf(readableSource(file) ?? '');
    this.lines.set(file, lines);
    return lines;
  }

  add(file: string, diagnostic: Diagnostic): void {
    if (!this.diagnostics.get(file)?.push(diagnostic)) this.diagnostics.set(file, [diagnostic]);
  }
}

/** The errors and warnings in a SARIF log. Throws if the text is no such log. */
export function parseSarif(log: string, { cwd, source }: Run): Map<string, Diagnostic[]> {
  const report = new Report(source && [source]);
  for (const { results = [], tool, columnKind } of (JSON.parse(log) as { runs: SarifRun[] }).runs) {
    for (const result of results) {
      const { artifactLocation, region = {} } = result.locations?.[0]?.physicalLocation ?? {};
      const file = artifactLocation?.uri ? pathOfUri(artifactLocation.uri, cwd) : source?.file;
      const rule = tool?.driver?.rules?.find(({ id }) => id === result.ruleId);
      const severity = result.level ?? rule?.defaultConfiguration?.level ?? 'warning';
      if (!file || (severity !== 'error' && severity !== 'warning') || result.suppressions?.length) continue;
      const lines = report.linesOf(file);
      const { startLine = 1, startColumn = 1, endLine = startLine } = region;
      const { endColumn = (lines[endLine - 1]?.length ?? 0) + 1 } = region;
      const at = columnKind === 'utf16CodeUnits' ? positionAt : codePointPosition.bind(undefined, lines);
      const range = { start: at(startLine, startColumn), end: at(endLine, endColumn) };
      const message = result.message?.text ?? '';
      const kind = kindOf(COMMON_WORDING, message);
      report.add(file, { range, severity, rule: result.ruleId ?? '', message, url: rule?.helpUri, kind });
    }
  }
  return report.diagnostics;
}

/** Tools disagree on whether to escape a path. */
function pathOfUri(uri: string, cwd: string): string {
  const literal = resolve(cwd, uri);
  try {
    if (existsSync(literal)) return literal;
    return uri.startsWith('file:') ? fileURLToPath(uri) : resolve(cwd, decodeURIComponent(uri));
  } catch {
    return literal;
  }
}

export const matchesSomeLine = (output: string, pattern: RegExp): boolean =>
  linesOf(output).some((printed) => pattern.test(printed.slice(0, MAX_LINE_LENGTH)));

/** The lines that match a pattern with named groups, of which only `line` is required. */
export function parseLines(output: string, pattern: RegExp, { cwd, source }: Run): Map<string, Diagnostic[]> {
  const report = new Report(source && [source]);
  for (const printed of linesOf(output)) {
    const groups = pattern.exec(printed.slice(0, MAX_LINE_LENGTH))?.groups ?? {};
    const { line, column = '1', endLine = line, endColumn, severity = 'error', rule = '', message = printed } = groups;
    const file = groups.file ? resolve(cwd, groups.file) : source?.file;
    if (![line, column, endLine].every((number) => /^\d{1,9}$/.test(number ?? ''))) continue;
    if (!file || /^(note|notice|info|hint|style)/i.test(severity)) continue;
    const lines = report.linesOf(file);
    const lastColumn = Number(endColumn) || (lines[Number(endLine) - 1]?.length ?? 0) + 1;
    report.add(file, {
      range: {
        start: codePointPosition(lines, Number(line), Number(column)),
        end: codePointPosition(lines, Number(endLine), lastColumn),
      },
      severity: /^w/i.test(severity) ? 'warning' : 'error',
      rule,
      message,
      kind: kindOf(COMMON_WORDING, message),
    });
  }
  return report.diagnostics;
}
