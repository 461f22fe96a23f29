import { readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { unlessMissing } from '../../base/errors';
import { asList, asText, isRecord } from '../../base/json';
import { isInside, realPath } from '../../base/paths';
import type { Places } from '../../contract/places';
import { parseObject, type JsonObject } from '../answer/stdout';
import { timeOf, transcriptsBelow, type PastCall, type PastCalls } from '../behaviour/past-calls';
import { claudeRecords, transcriptFolderName } from './records';

const WORTH_PARSING = /"(?:tool_use|tool_result|permissionMode)"/;

/** A session that started in a subfolder or a worktree has a folder whose name continues the project's. */
function transcripts(places: Places): string[] {
  const own = claudeRecords.transcriptFolder(places);
  const names = unlessMissing(() => readdirSync(dirname(own))) ?? [];
  return names
    .filter((name) => `${name}-`.startsWith(`${basename(own)}-`))
    .flatMap((name) => transcriptsBelow(join(dirname(own), name)));
}

/** Folder names lose their punctuation, so `app-2` beside the project looks like `app/2` in it. */
function isNamesake(file: string, cwd: string, places: Places): boolean {
  const own = claudeRecords.transcriptFolder(places);
  if (isInside(realPath(places.project), cwd)) return false;
  return !isInside(own, file) || transcriptFolderName(cwd) === basename(own);
}

function callOf(row: JsonObject, { id, name, input }: JsonObject, mode: string | undefined): PastCall {
  const cwd = asText(row.cwd);
  const path = isRecord(input) && asText(input.file_path);
  const known = {
    cwd,
    permission_mode: mode,
    agent_id: row.agentId,
    agent_type: row.agentId && row.attributionAgent,
    // Hooks are given the absolute path, whatever the model wrote.
    tool_input: path && cwd ? { ...input, file_path: resolve(cwd, path) } : input,
    tool_use_id: id,
  };
  const fields = Object.fromEntries(Object.entries(known).filter(([, value]) => value !== undefined));
  return { id: String(id), tool: String(name), at: timeOf(row), fields };
}

/** What a call's result adds to the payload of an event. Undefined when the call did not reach that event. */
function outcomeFields(event: string, call: PastCall, row: JsonObject, result: JsonObject): JsonObject | undefined {
  const text = asText(result.content) ?? '';
  if (text.startsWith('<tool_use_error>')) return undefined;
  if (event === 'PreToolUse') return {};
  const wasRefused = isRecord(row.permissionDecision) && row.permissionDecision.decision === 'reject';
  if (wasRefused || event !== (result.is_error ? 'PostToolUseFailure' : 'PostToolUse')) return undefined;
  const cwd = row.cwd ?? call.fields.cwd;
  if (result.is_error) return { cwd, error: text };
  // A subagent's transcript keeps only what the model was shown.
  const shown = call.tool === 'Bash' ? { stdout: text, stderr: '', interrupted: false } : result.content;
  return { cwd, tool_response: row.toolUseResult ?? shown };
}

export const claudePastCalls: PastCalls = {
  events: ['PreToolUse', 'PostToolUse', 'PostToolUseFailure'],
  transcripts,
  async *read(lines, { file, event, places }) {
    const open = new Map<unknown, PastCall>();
    let [mode, startedIn]: (string | undefined)[] = [];
    for await (const line of lines) {
      const row = (WORTH_PARSING.test(line) && parseObject(line)) || {};
      if (!startedIn && (startedIn = asText(row.cwd)) && isNamesake(file, startedIn, places)) return;
      mode = asText(row.permissionMode) ?? mode;
      for (const block of asList(isRecord(row.message) && row.message.content).filter(isRecord)) {
        if (block.type === 'tool_use' && isRecord(block.input)) open.set(block.id, callOf(row, block, mode));
        const call = block.type === 'tool_result' && open.get(block.tool_use_id);
        if (!call) continue;
        open.delete(block.tool_use_id);
        const added = outcomeFields(event, call, row, block);
        if (added) yield { ...call, fields: { ...call.fields, ...added } };
      }
    }
    // The session ended, or is still going on, before these had a result.
    if (event === 'PreToolUse') yield* open.values();
  },
};
