// VS Code's JSON service marks syntax errors in an open file by itself, and no extension can stop it.
import * as vscode from 'vscode';
import type { Places } from '../../../hooks-runtime/contract/places';
import { parseManifest } from '../../manifests/parse';
import { sourceAt } from '../../manifests/sources/classify';
import type { Finding } from '../../rules/rule';

/** In JSON with comments it is only a warning, as the faults against a schema are. */
const TRAILING_COMMA = 519;

export function hasSyntaxMarker(uri: vscode.Uri): boolean {
  return vscode.languages
    .getDiagnostics(uri)
    .filter(({ source }) => source === 'json' || source === 'jsonc')
    .some(({ severity, code }) => severity === vscode.DiagnosticSeverity.Error || code === TRAILING_COMMA);
}

/** Of the syntax errors in a marked document, only what they cost is left to say. Until it is saved, that is nothing. */
export function besideSyntaxMarkers(document: vscode.TextDocument, findings: Finding[], places: Places): Finding[] {
  const others = findings.filter(({ rule }) => rule !== 'invalid-syntax');
  const first = findings.find(({ rule }) => rule === 'invalid-syntax');
  if (!first || document.isDirty) return others;
  const source = sourceAt(document.uri.fsPath, places);
  const problems = source ? parseManifest(source, document.getText()).problems : [];
  const message = problems.find(({ kind }) => kind === 'invalid-syntax')?.consequence || first.message;
  return [{ ...first, message }, ...others];
}
