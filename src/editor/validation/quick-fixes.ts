import * as vscode from 'vscode';
import { applyFixes } from '../../rules/engine/apply-fixes';
import { safeFixesOf, withSafeFixes } from '../../rules/repair';
import type { RuleFinding, Fix } from '../../rules/rule';
import { diagnosticOf, type HookDiagnostics } from './diagnostics';
import { editorRange } from './documents';
import { pathOf } from '../path-of';

const { QuickFix, SourceFixAll } = vscode.CodeActionKind;
export const FIX_ALL = SourceFixAll.append('hookwright');
const INSTALL_RULES = ['runtime-missing', 'registration-drift'];

function editOf(document: vscode.TextDocument, fixes: readonly Pick<Fix, 'edits'>[]): vscode.WorkspaceEdit {
  const edit = new vscode.WorkspaceEdit();
  for (const { range, text } of fixes.flatMap(({ edits }) => edits))
    edit.replace(document.uri, editorRange(document, range), text);
  return edit;
}

/** One action for the safe fixes of several findings, as far as they don't touch. */
function fixTogether(document: vscode.TextDocument, findings: RuleFinding[], title: string): vscode.CodeAction[] {
  const { applied } = applyFixes(document.getText(), safeFixesOf(findings));
  return applied.length > 1 ? [{ title, kind: QuickFix, edit: editOf(document, applied) }] : [];
}

/** As `check --fix` does: one fix may bring out the next fault. */
function fixAll(document: vscode.TextDocument, diagnostics: HookDiagnostics): vscode.CodeAction[] {
  const before = document.getText();
  const { text: first, applied } = applyFixes(before, safeFixesOf(diagnostics.findingsIn(document)));
  if (applied.length === 0) return [];
  const after = withSafeFixes(first, (text) => diagnostics.findingsWith(document, text));
  // The editor keeps only the difference of such an edit, and with it the cursor.
  const edits = [{ range: { start: 0, end: before.length }, text: after }];
  const title = 'Fix all safe hook problems';
  return [{ title, kind: FIX_ALL, edit: editOf(document, after === first ? applied : [{ edits }]) }];
}

function actionsFor(document: vscode.TextDocument, finding: RuleFinding, all: RuleFinding[]): vscode.CodeAction[] {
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
      if (only?.intersects(FIX_ALL)) return fixAll(document, diagnostics);
      const all = diagnostics.findingsIn(document);
      const here = all.filter((finding) => editorRange(document, finding.range).intersection(range));
      const actions = here.slice(0, 10).flatMap((finding) => actionsFor(document, finding, all));
      return actions.filter(({ title }, index) => actions.findIndex((other) => other.title === title) === index);
    },
  };
}
