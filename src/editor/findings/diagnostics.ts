import { join } from 'node:path';
import * as vscode from 'vscode';
import type { Finding } from '../../../contract/findings';
import { mapLines, type LineMap } from '../../../base/line-map';
import { MEGABYTE, readText } from '../../../base/text-file';
import { existsInside } from '../../../base/paths';
import { allHosts } from '../../../hosts/hosts';
import { pathOf } from '../path-of';

const SOURCE_SUFFIX = ' via Hookwright';

/** A file's findings as the editor should show them now, by document: a notebook has one for each cell. */
export function diagnosticsOf(project: string, file: string, findings: Finding[]): [vscode.Uri, vscode.Diagnostic[]][] {
  const uri = vscode.Uri.file(join(project, file));
  if (!existsInside(project, pathOf(uri))) return [];
  const notebook = vscode.workspace.notebookDocuments.find((open) => open.uri.toString() === uri.toString());
  const unsaved = unsavedChanges(uri);
  return findings.flatMap((finding): [vscode.Uri, vscode.Diagnostic[]][] => {
    const { start, end } = finding.range;
    const line = unsaved?.placeOfOld(start.line) ?? start.line;
    // A person is rewriting the line. Saving checks it again.
    if (line < 0) return [];
    const cell = finding.cell === undefined ? undefined : notebook?.getCells()[finding.cell - 1]?.document.uri;
    const range = new vscode.Range(line, start.character, Math.max(line + end.line - start.line, 0), end.character);
    const diagnostic = toDiagnostic(project, finding, range);
    if (finding.cell !== undefined && !cell) {
      diagnostic.range = new vscode.Range(0, 0, 0, 0);
      diagnostic.message = `Cell ${finding.cell}, line ${start.line + 1}: ${finding.message}`;
    }
    return isShownByOthers(cell ?? uri, finding, range) ? [] : [[cell ?? uri, [diagnostic]]];
  });
}

function unsavedChanges(uri: vscode.Uri): LineMap | undefined {
  const document = vscode.workspace.textDocuments.find((open) => open.uri.toString() === uri.toString());
  try {
    return document?.isDirty ? mapLines(readText(pathOf(uri), MEGABYTE) ?? '', document.getText()) : undefined;
  } catch {
    return undefined;
  }
}

function toDiagnostic(project: string, finding: Finding, range: vscode.Range): vscode.Diagnostic {
  const { message, severity, checker, rule, url, cause, file } = finding;
  const level = severity === 'error' ? vscode.DiagnosticSeverity.Error : vscode.DiagnosticSeverity.Warning;
  const diagnostic = new vscode.Diagnostic(range, message || rule || checker, level);
  diagnostic.source = checker + SOURCE_SUFFIX;
  // The record may come with a repository, and a link could run a command.
  diagnostic.code = url && /^https:\/\/\w/.test(url) ? { value: rule, target: vscode.Uri.parse(url) } : rule;

  const agent = `${allHosts.find(({ id }) => id === cause.host)?.name ?? cause.host}${cause.agent ? '’s subagent' : ''}`;
  const time = new Date(cause.time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' });
  const edited = join(project, cause.file);
  const place =
    cause.file !== file && existsInside(project, edited)
      ? new vscode.Location(vscode.Uri.file(edited), new vscode.Position(0, 0))
      : new vscode.Location(vscode.Uri.file(join(project, file)), range);
  diagnostic.relatedInformation = [
    new vscode.DiagnosticRelatedInformation(
      place,
      `${finding.suspects ? 'Perhaps introduced' : 'Introduced'} by ${agent}: ${cause.tool} on ${cause.file}, ${time}`,
    ),
  ];
  return diagnostic;
}

/** Whether a language extension already shows the same rule, or the same words, at the same place. */
function isShownByOthers(uri: vscode.Uri, { rule, message }: Finding, range: vscode.Range): boolean {
  return vscode.languages.getDiagnostics(uri).some((other) => {
    const isHint = other.severity === vscode.DiagnosticSeverity.Hint;
    if (isHint || other.source?.endsWith(SOURCE_SUFFIX) || !other.range.start.isEqual(range.start)) return false;
    const code = typeof other.code === 'object' ? other.code.value : other.code;
    return [`${code}`, `TS${code}`].includes(rule) || other.message === message;
  });
}
