import assert from 'node:assert/strict';
import { payload } from '../../support/fixtures';
import { runCli, runRuntime } from '../../support/run';
import { Scratch } from '../../support/scratch';
import { group } from '../debug/project';
import { SETTINGS } from './project';

const FILES = {
  [SETTINGS]: {
    hooks: { PreToolUse: [group('Bash', 'echo "Gesperrt: größer 日本" >&2; exit 2'), group('bash', 'true')] },
  },
  '.claude/hookwright.json': { features: { guard: { deny: [{ path: 'clé.txt' }] } } },
  '.claude/hook-tests/case.json': {
    payload: { hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command: 'ls' } },
    expect: { outcome: 'blocked', says: 'größer 日本' },
  },
};

const FORMS: Record<string, (text: string) => string> = {
  'a byte order mark': (text) => `\uFEFF${text}`,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  tabs: (text) => text.replace(/^ +/gm, (spaces) => '\t'.repeat(spaces.length / 2)),
  'no final newline': (text) => text.trimEnd(),
};

function savedAs(save: (text: string) => string | Buffer): Scratch {
  const entries = Object.entries(FILES).map(([file, value]) => [file, save(`${JSON.stringify(value, null, 2)}\n`)]);
  return new Scratch({ files: Object.fromEntries(entries) });
}

async function resultsIn(scratch: Scratch) {
  const json = async (command: string) => (await runCli(scratch, [command, '--format', 'json'])).json;
  const read = payload(scratch, 'claude/PreToolUse.Read', { tool_input: { file_path: scratch.path('clé.txt') } });
  return {
    findings: (await json('check')).findings.map(({ rule, line }) => `${rule} ${line}`),
    hooks: (await json('list')).hooks.map(({ line, active }) => `${line} ${active}`),
    casesPassed: (await json('test')).passed,
    guard: (await runRuntime(scratch, read)).json.hookSpecificOutput.permissionDecision,
  };
}

describe('settings, config and test cases as people save them', () => {
  const all = (text: string) => Object.values(FORMS).reduce((saved, save) => save(saved), text);
  for (const [name, save] of Object.entries({ nothing: String, ...FORMS, 'all of these': all })) {
    it(`give the same results with ${name}`, async () => {
      assert.deepEqual(await resultsIn(savedAs(save)), {
        findings: ['dead-matcher 14'],
        hooks: ['7 true', '16 false'],
        casesPassed: 1,
        guard: 'deny',
      });
    });
  }

  it('get a message that names UTF-16 and the file', async () => {
    const scratch = savedAs((text) => Buffer.from(`\uFEFF${text}`, 'utf16le'));
    const said = (await runCli(scratch, ['check'])).stdout + (await runCli(scratch, ['test'])).stdout;
    for (const file of Object.keys(FILES))
      assert.match(said, new RegExp(`${file.split('/').at(-1)}.* is not UTF-8.*UTF-16`));
  });
});
