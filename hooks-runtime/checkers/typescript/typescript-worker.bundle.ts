// Keeps one TypeScript of version 6 or lower loaded. Unlike tsserver, it can be shown a deleted file, checks no file that
// `tsc` wouldn't, and need not load every project again for a new one.
import { createRequire } from 'node:module';
import { normalize } from 'node:path';
import type { Diagnostic, Source } from '../checker';
import { serveRequests } from '../tools/worker';
import { affectedFiles } from './affected';
import { slashed, type Compiler, type CompilerDiagnostic } from './api';
import { convertError } from './diagnostics';
import { Programs } from './programs';

export interface WorkerCommands {
  open: { configFolders: string[] };
  filesChanged: { changed: string[]; filesMoved: boolean };
  check: { targets: readonly Source[]; overlay: readonly Source[] };
  affectedBy: { earlier: readonly Source[] };
}

const [home = '', project = ''] = process.argv.slice(2);
const ts = createRequire(__filename)(home) as Compiler;
const programs = new Programs(ts, project);

function convert({ file, start = 0, length = 0, code, category, messageText }: CompilerDiagnostic): Diagnostic[] {
  if (!file || category !== ts.DiagnosticCategory.Error) return [];
  const at = (position: number): Diagnostic['range']['start'] => ts.getLineAndCharacterOfPosition(file, position);
  const range = { start: at(start), end: at(start + length) };
  const diagnostic = convertError(file.fileName, range, code, ts.flattenDiagnosticMessageText(messageText, '\n'));
  return diagnostic ? [diagnostic] : [];
}

function diagnose(file: string): Diagnostic[] {
  const service = programs.ownerOf(file);
  if (!service) return [];
  const syntax = service.getSyntacticDiagnostics(file).flatMap(convert);
  return [
    ...syntax.map((found) => ({ ...found, kind: 'syntax' as const })),
    ...service.getSemanticDiagnostics(file).flatMap(convert),
  ];
}

void serveRequests({
  open: ({ configFolders }) => programs.open(configFolders),
  filesChanged: ({ changed, filesMoved }) => programs.filesChanged(changed, filesMoved),
  check({ targets, overlay }) {
    programs.show([...overlay, ...targets]);
    return targets.map(({ file }) => diagnose(slashed(file)));
  },
  affectedBy: ({ earlier }) => affectedFiles(ts, programs, earlier).map((file) => normalize(file)),
} satisfies { [Name in keyof WorkerCommands]: (request: WorkerCommands[Name]) => unknown });
