import * as vscode from 'vscode';
import type { InstallScope, Places } from '../../contract/places';
import { sourcePath } from '../manifests/labels';
import { plainLabel } from './plain-label';

const SCOPES: Record<InstallScope, { label: string; icon: string; detail: string }> = {
  project: { label: 'Project', icon: 'repo', detail: 'For everyone on this project, once you commit it.' },
  local: { label: 'Local', icon: 'device-desktop', detail: 'For you, in this project.' },
  user: { label: 'User', icon: 'account', detail: 'For you, in every project.' },
};

/** The usual choice first. */
export const scopesToOffer = (scopes: readonly InstallScope[]): InstallScope[] =>
  (['project', 'local', 'user'] as const).filter((scope) => scopes.includes(scope));

export function scopeItem(scope: InstallScope, file: string, places: Places): vscode.QuickPickItem {
  const { label, icon, detail } = SCOPES[scope];
  return { label, iconPath: new vscode.ThemeIcon(icon), description: plainLabel(sourcePath(file, places)), detail };
}
