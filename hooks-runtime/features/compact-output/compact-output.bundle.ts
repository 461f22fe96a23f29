import type { Outcome, RunContext } from '../../feature';
import type { ToolResult } from '../../../hosts/event';
import type { StateStore } from '../../../contract/state-store';
import { MEGABYTE, readBytes } from '../../../base/text-file';
import { remember } from '../history';
import { outputKinds } from './commands';
import type { CompactOutputOptions } from './feature';
import { shorten } from './shorten';

const MAX_OUTPUT_BYTES = 16 * MEGABYTE;
/** Past this, the host itself shows only a preview and a path. */
const MAX_INLINE_LENGTH = 30_000;
const NOTE_LENGTH = 200;
const LEAST_SAVING = 0.2;
const FILES_KEPT = 50;

function save(session: StateStore, text: string): string {
  const folder = session.child('output');
  const name = `${Date.now()}-${process.pid}.txt`;
  folder.writeText(name, text);
  folder.remove(...folder.names().sort().slice(0, -FILES_KEPT));
  return folder.path(name);
}

export function compact(
  command: string,
  { output, fullOutput }: ToolResult,
  { options, session }: RunContext<CompactOutputOptions>,
): Outcome | undefined {
  const kinds = outputKinds(command);
  if (kinds.length === 0) return undefined;
  // Very long output arrives cut, without its summary; the host has put all of it in a file.
  if (fullOutput && fullOutput.bytes > MAX_OUTPUT_BYTES) return undefined;
  const full = fullOutput ? readBytes(fullOutput.file, MAX_OUTPUT_BYTES)?.toString() : output;
  if (!full) return undefined;
  const short = shorten(full, kinds, options.logLines);
  if (short.length + NOTE_LENGTH > Math.min(MAX_INLINE_LENGTH, full.length * (1 - LEAST_SAVING))) return undefined;

  const file = fullOutput?.file ?? save(session, full);
  const stdout = `${short}\n[Hookwright left out routine lines. Full output: ${file}]`;
  const detail = `${full.length} to ${stdout.length} characters`;
  remember(session, 'compact-output', { label: `Output of ${kinds.join(' and ')}`, detail, file });
  return {
    output: stdout,
    log: {
      decision: 'shortened',
      rule: kinds.join('+'),
      detail,
      metrics: { before: full.length, after: stdout.length },
    },
  };
}
