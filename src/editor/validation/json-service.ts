// VS Code's JSON service marks syntax errors and repeated keys in an open file by itself, and no extension can stop it.
import * as vscode from 'vscode';
import type { Places } from '../../../contract/places';
import { parseManifest } from '../../manifests/parse';
import { sourceAt } from '../../manifests/sources/classify';
import type { RuleFinding } from '../../rules/rule';
import { pathOf } from '../path-of';

/** In JSON with comments it is only a warning, as the faults against a schema are. */
const TRAILING_COMMA = 519;
const DUPLICATE_KEY = 520;
/** The only one that it reports without naming itself. */
const COMMENT = 521;

interface Marker {
  /** Ours for the same kind of fault. */
  rule: string;
  range: vscode.Range;
}

export function markersIn(uri: vscode.Uri): Marker[] {
  return vscode.languages.getDiagnostics(uri).flatMap(({ source, severity, code, range }) => {
    if (source ? source !== 'json' && source !== 'jsonc' : code !== COMMENT) return [];
    if (code === DUPLICATE_KEY) return { rule: 'duplicate-key', range };
    const isSyntax = severity === vscode.DiagnosticSeverity.Error || code === TRAILING_COMMA;
    return isSyntax ? { rule: 'invalid-syntax', range } : [];
  });
}

/** Of the faults that are marked, only the hooks that they cost are left to say. Until it is saved, that is none. */
export function besideMarkers(document: vscode.TextDocument, findings: RuleFinding[], places: Places): RuleFinding[] {
  const markers = markersIn(document.uri);
  // It takes a # comment for a key without quotes, which does not name the fault.
  const naming = markers.filter(({ range }) => !document.getText(range).startsWith('#'));
  const marked = new Set([
    ...markers.map(({ rule }) => rule),
    ...naming.map(({ rule, range }) => `${rule} ${document.offsetAt(range.start)}`),
  ]);
  // The service may allow a comment or a comma that the host does not, so one that we can name needs its own marker.
  const isMarked = ({ rule, range, fixes }: RuleFinding): boolean =>
    marked.has(rule === 'invalid-syntax' && fixes.length > 0 ? `${rule} ${range.start}` : rule);
  const others = findings.filter((finding) => !isMarked(finding));
  if (document.isDirty || others.length === findings.length) return others;
  const source = sourceAt(pathOf(document.uri), places);
  const problems = source ? parseManifest(source, document.getText()).problems : [];
  const syntaxCost = problems.find(({ kind }) => kind === 'invalid-syntax')?.consequence;
  const keyCosts = new Map(
    problems
      .filter(({ kind, effect }) => kind === 'duplicate-key' && effect !== 'ignored')
      .map(({ range, consequence }) => [range.start, consequence]),
  );
  const costBearer = [...others, ...findings].find(({ rule }) => rule === 'invalid-syntax');
  return findings.flatMap((finding) => {
    if (!isMarked(finding)) return finding;
    if (finding === costBearer) return { ...finding, message: syntaxCost || finding.message };
    const message = finding.rule === 'duplicate-key' && keyCosts.get(finding.range.start);
    return message ? { ...finding, message } : [];
  });
}
