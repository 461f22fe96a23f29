import { homedir } from 'node:os';
import * as vscode from 'vscode';
import { placesOf, type Places } from '../../../contract/places';
import type { Range } from '../../../base/syntax/tree';
import type { Projects } from '../projects/projects';

/** By name, not language: VS Code opens these files as json, jsonc, markdown, skill or plain text. */
export const HOOK_DOCUMENTS: vscode.DocumentSelector = { scheme: 'file', pattern: '**/*.{json,jsonc,toml,md}' };

/** The scripts behind hooks may have any name. */
export const ANY_FILE: vscode.DocumentSelector = { scheme: 'file' };

/** A file outside every workspace folder, such as the user's settings, is seen from the first. */
export function placesFor(uri: vscode.Uri, projects: Projects): Places {
  return (projects.containing(uri) ?? projects.all[0])?.places ?? placesOf(homedir(), process.env);
}

export function editorRange(document: vscode.TextDocument, { start, end }: Range): vscode.Range {
  return new vscode.Range(document.positionAt(start), document.positionAt(end));
}
