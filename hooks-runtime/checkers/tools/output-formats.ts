import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { linesOf } from '../../../base/line-map';
import type { Diagnostic, Source } from '../checker';
import { codePointPosition, positionAt } from '../source-text';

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

/** The errors and warnings about one source in a SARIF log. Throws if the text is no such log. */
export function parseSarif(log: string, source: Source, cwd: string): Diagnostic[] {
  const lines = linesOf(source.text);
  return (JSON.parse(log) as { runs: SarifRun[] }).runs.flatMap(({ results = [], tool, columnKind }) =>
    results.flatMap((result): Diagnostic[] => {
      const { artifactLocation, region = {} } = result.locations?.[0]?.physicalLocation ?? {};
      const rule = tool?.driver?.rules?.find(({ id }) => id === result.ruleId);
      const severity = result.level ?? rule?.defaultConfiguration?.level ?? 'warning';
      if ((severity !== 'error' && severity !== 'warning') || result.suppressions?.length) return [];
      if (artifactLocation?.uri && !pathsOfUri(artifactLocation.uri, cwd).includes(source.file)) return [];
      const { startLine = 1, startColumn = 1, endLine = startLine } = region;
      const { endColumn = (lines[endLine - 1]?.length ?? 0) + 1 } = region;
      const at = columnKind === 'utf16CodeUnits' ? positionAt : codePointPosition.bind(undefined, lines);
      const range = { start: at(startLine, startColumn), end: at(endLine, endColumn) };
      return [{ range, severity, rule: result.ruleId ?? '', message: result.message?.text ?? '', url: rule?.helpUri }];
    }),
  );
}

/** Tools disagree on whether to escape a path. */
function pathsOfUri(uri: string, cwd: string): string[] {
  try {
    return [resolve(cwd, uri), uri.startsWith('file:') ? fileURLToPath(uri) : resolve(cwd, decodeURIComponent(uri))];
  } catch {
    return [resolve(cwd, uri)];
  }
}

/** The lines about one source that match a pattern with named groups, of which only `line` is required. */
export function parseLines(output: string, pattern: RegExp, source: Source, cwd: string): Diagnostic[] {
  const lines = linesOf(source.text);
  return linesOf(output).flatMap((printed): Diagnostic[] => {
    const groups = pattern.exec(printed.slice(0, MAX_LINE_LENGTH))?.groups ?? {};
    const { file, line, column = '1', endLine = line, endColumn, severity = 'error', rule = '' } = groups;
    if (![line, column, endLine].every((number) => /^\d{1,9}$/.test(number ?? ''))) return [];
    if ((file && resolve(cwd, file) !== source.file) || /^(note|notice|info|hint|style)/i.test(severity)) return [];
    const lastColumn = Number(endColumn) || (lines[Number(endLine) - 1]?.length ?? 0) + 1;
    return [
      {
        range: {
          start: codePointPosition(lines, Number(line), Number(column)),
          end: codePointPosition(lines, Number(endLine), lastColumn),
        },
        severity: /^w/i.test(severity) ? 'warning' : 'error',
        rule,
        message: groups.message ?? printed,
      },
    ];
  });
}
