// VS Code's JSON service marks syntax errors and repeated keys in an open file by itself, and no extension can stop it.
import * as vscode from 'vscode';
import type { Places } from '../../../contract/places';
import { parseManifest } from '../../manifests/parse';
import { sourceAt } from '../../manifests/sources/classify';
import type { Finding } from '../../rules/rule';
import { pathOf } from '../path-of';

/** In JSON with comments it is only a warning, as the faults against a schema are. */
const TRAILING_COMMA = 519;
const DUPLICATE_KEY = 520;

/** The ids of our rules whose faults the service has marked in a file. */
export function markedRules(uri: vscode.Uri): string[] {
  const markers = vscode.languages.getDiagnostics(uri).filter(({ source }) => source === 'json' || source === 'jsonc');
  const isSyntax = ({ severity, code }: vscode.Diagnostic): boolean =>
    severity === vscode.DiagnosticSeverity.Error || code === TRAILING_COMMA;
  return [
    ...(markers.some(isSyntax) ? ['invalid-syntax'] : []),
    ...(markers.some(({ code }) => code === DUPLICATE_KEY) ? ['duplicate-key'] : []),
  ];
}

/** Of the faults that are marked, only the hooks that they cost are left to say. Until it is saved, that is none. */
export function besideMarkers(document: vscode.TextDocument, findings: Finding[], places: Places): Finding[] {
  const marked = markedRules(document.uri);
  const others = findings.filter(({ rule }) => !marked.includes(rule));
  if (document.isDirty || others.length === findings.length) return others;
  const source = sourceAt(pathOf(document.uri), places);
  const problems = source ? parseManifest(source, document.getText()).problems : [];
  const syntaxCost = problems.find(({ kind }) => kind === 'invalid-syntax')?.consequence;
  const keyCosts = new Map(
    problems
      .filter(({ kind, effect }) => kind === 'duplicate-key' && effect !== 'ignored')
      .map(({ range, consequence }) => [range.start, consequence]),
  );
  const firstSyntax = findings.find(({ rule }) => rule === 'invalid-syntax');
  return findings.flatMap((finding) => {
    if (!marked.includes(finding.rule)) return finding;
    if (finding === firstSyntax) return { ...finding, message: syntaxCost || finding.message };
    const message = finding.rule === 'duplicate-key' && keyCosts.get(finding.range.start);
    return message ? { ...finding, message } : [];
  });
}
