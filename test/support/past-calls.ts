import { join } from 'node:path';
import { claudeRecords } from '../../hosts/claude/records';
import type { Scratch } from './scratch';

/** Writes the transcript of a Claude Code session that ran some commands, a second apart, and returns its path. */
export function recordCommands(scratch: Scratch, session: string, commands: string[], cwd = scratch.project): string {
  const rows = commands.flatMap((command, index) => {
    const [id, timestamp] = [`${session.split('.')[0]}-${index}`, new Date(1_750_000_000_000 + index * 1000)];
    return [
      {
        type: 'assistant',
        cwd,
        timestamp,
        message: { content: [{ type: 'tool_use', id, name: 'Bash', input: { command } }] },
      },
      { type: 'user', cwd, timestamp, message: { content: [{ type: 'tool_result', tool_use_id: id, content: '' }] } },
    ];
  });
  const file = join(claudeRecords.transcriptFolder({ ...scratch.places, project: cwd }), `${session}.jsonl`);
  scratch.write({ [file]: rows.map((row) => `${JSON.stringify(row)}\n`).join('') });
  return file;
}
