import { homedir } from 'node:os';
import * as vscode from 'vscode';
import { placesOf, projectConfigFile, userConfigFile } from '../../../contract/places';
import { repairScript } from '../../rules/repair';
import type { ScriptRepair } from '../../rules/rule';
import { planSwitchOff } from '../../rules/switch-off';
import { applyInEditor, requireTrust } from '../apply-changes';
import type { CommandTable } from '../contributions';
import type { Services } from '../services';
import type { contributions } from './contributions';
import { HookDiagnostics } from './diagnostics';
import { ANY_FILE } from './documents';
import { FIX_ALL, quickFixes } from './quick-fixes';

export function activateValidation(services: Services): CommandTable<typeof contributions> {
  const diagnostics = services.get(HookDiagnostics);
  const providedCodeActionKinds = [vscode.CodeActionKind.QuickFix, FIX_ALL];
  services.own(
    vscode.languages.registerCodeActionsProvider(ANY_FILE, quickFixes(diagnostics), { providedCodeActionKinds }),
  );
  return {
    'hookwright.showRules': (rule?: string) => {
      const reference = vscode.Uri.joinPath(services.context.extensionUri, 'docs', 'rules.md');
      return vscode.commands.executeCommand('markdown.showPreview', reference.with({ fragment: rule ?? '' }));
    },
    'hookwright.repairScript': async (repair: ScriptRepair) => {
      requireTrust();
      await repairScript(repair);
      diagnostics.schedule();
    },
    'hookwright.switchRuleOff': async (rule: string, project?: string) => {
      const places = placesOf(project ?? homedir(), process.env);
      await applyInEditor(() => planSwitchOff(project ? projectConfigFile(places) : userConfigFile(places), rule));
      diagnostics.schedule();
    },
  };
}
