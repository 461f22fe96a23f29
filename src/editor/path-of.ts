import type * as vscode from 'vscode';
import { upperDrive } from '../../base/paths';

/** A URI's path as the rest of Hookwright spells it. The editor's own `fsPath` has a lower-case drive letter. */
export const pathOf = (uri: vscode.Uri): string => upperDrive(uri.fsPath);
