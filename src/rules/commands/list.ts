import type { Rule } from '../rule';
import { absentPayloadField } from './absent-payload-field';
import { badShebang } from './bad-shebang';
import { bashSyntax } from './bash-syntax';
import { commandTooLong } from './command-too-long';
import { committedSecret } from './committed-secret';
import { crlfScript } from './crlf-script';
import { emptyCommand } from './empty-command';
import { execForm } from './exec-form';
import { fatalNoMatch } from './fatal-no-match';
import { ignoredScript } from './ignored-script';
import { inputReadTwice } from './input-read-twice';
import { machinePath } from './machine-path';
import { missingProgram } from './missing-program';
import { missingScript } from './missing-script';
import { moduleMismatch } from './module-mismatch';
import { notExecutable } from './not-executable';
import { payloadVariable } from './payload-variable';
import { pipedDownload } from './piped-download';
import { powershellCommand } from './powershell-command';
import { powershellSyntax } from './powershell-syntax';
import { relativePath } from './relative-path';
import { scriptSyntax } from './script-syntax';
import { scriptTooLong } from './script-too-long';
import { shellSyntax } from './shell-syntax';
import { stdinByName } from './stdin-by-name';
import { twiceQuotedPath } from './twice-quoted-path';
import { unavailableImport } from './unavailable-import';
import { unexpandedPath } from './unexpanded-path';
import { unquotedPath } from './unquoted-path';
import { unsetVariable } from './unset-variable';
import { versionedPath } from './versioned-path';
import { windowsBackslashes } from './windows-backslashes';
import { wrongInterpreter } from './wrong-interpreter';

export const commandRules: readonly Rule[] = [
  emptyCommand,
  commandTooLong,
  scriptTooLong,
  shellSyntax,
  bashSyntax,
  execForm,
  missingScript,
  missingProgram,
  notExecutable,
  crlfScript,
  badShebang,
  wrongInterpreter,
  unquotedPath,
  twiceQuotedPath,
  unexpandedPath,
  windowsBackslashes,
  relativePath,
  machinePath,
  versionedPath,
  unsetVariable,
  payloadVariable,
  absentPayloadField,
  inputReadTwice,
  stdinByName,
  scriptSyntax,
  moduleMismatch,
  fatalNoMatch,
  unavailableImport,
  ignoredScript,
  powershellCommand,
  powershellSyntax,
  pipedDownload,
  committedSecret,
];
