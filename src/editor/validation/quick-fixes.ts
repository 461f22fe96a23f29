import * as vscode from 'vscode';
import { applyFixes } from '../../rules/engine/apply-fixes';
import type { Finding, Fix } from '../../rules/rule';
import { diagnosticOf, type HookDiagnostics } from './diagnostics';
import { editorRange } from './documents';
import { pathOf } from '../path-of';

const { QuickFix, SourceFixAll } = vscode.CodeActionKind;
export const FIX_ALL = SourceFixAll.append('hookwright');
const INSTALL_RULES = ['runtime-missing', 'registration-drift'];

function editOf(document: vscode.TextDocument, fixes: readonly Fix[]): vscode.WorkspaceEdit {
  const edit = new vscode.WorkspaceEdit();
  for (const { range, text } of fixes.flatMap(({ edits }) => edits))
    edit.replace(document.uri, editorRange(document, range), text);
  return edit;
}

/** One action for the safe fixes of several findings, as far as they don't touch. */
function fixTogether(
  document: vscode.TextDocument,
  findings: Finding[],
  title: string,
  kind: vscode.CodeActionKind,
): vscode.CodeAction[] {
  const { applied } = applyFixes(
    document.getText(),
    findings.flatMap(({ fixes }) => fixes.find(({ safe }) => safe) ?? []),
  );
  const isWorthOffering = applied.length > (kind === FIX_ALL ? 0 : 1);
  return isWorthOffering ? [{ title, kind, edit: editOf(document, applied) }] : [];
}

function actionsFor(document: vscode.TextDocument, finding: Finding, all: Finding[]): vscode.CodeAction[] {
  const { rule, fixes } = finding;
  const diagnostics = [diagnosticOf(finding)];
  const running = (title: string, command: string, ...args: unknown[]): vscode.CodeAction[] =>
    vscode.workspace.isTrusted
      ? [{ title, kind: QuickFix, diagnostics, command: { title, command, arguments: args } }]
      : [];
  const folder = vscode.workspace.getWorkspaceFolder(document.uri);
  const project = folder && pathOf(folder.uri);
  return [
    ...fixes.flatMap((fix) =>
      fix.script
        ? running(fix.title, 'hookwright.repairScript', fix.script)
        : [{ title: fix.title, kind: QuickFix, diagnostics, isPreferred: fix.safe, edit: editOf(document, [fix]) }],
    ),
    ...(INSTALL_RULES.includes(rule) ? running('Install the hooks again', 'hookwright.install', { project }) : []),
    ...fixTogether(
      document,
      all.filter((other) => other.rule === rule),
      `Fix every ${rule} in this file`,
      QuickFix,
    ),
    ...running(
      `Switch off ${rule} ${project ? 'for this project' : 'everywhere'}`,
      'hookwright.switchRuleOff',
      rule,
      project,
    ),
  ];
}

export function quickFixes(diagnostics: HookDiagnostics): vscode.CodeActionProvider {
  return {
    provideCodeActions(document, range, { only }) {
      const all = diagnostics.findingsIn(document);
      if (only?.intersects(FIX_ALL)) return fixTogether(document, all, 'Fix all safe hook problems', FIX_ALL);
      const here = all.filter((finding) => editorRange(document, finding.range).intersection(range));
      const actions = here.slice(0, 10).flatMap((finding) => actionsFor(document, finding, all));
      return actions.filter(({ title }, index) => actions.findIndex((other) => other.title === title) === index);
    },
  };
}
