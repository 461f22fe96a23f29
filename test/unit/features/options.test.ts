// Options that no other test sets. Each is tried twice, so that the default must give the other answer.
import assert from 'node:assert/strict';
import { announceEditor } from '../../../contract/notices';
import { StateStore } from '../../../contract/state-store';
import { Agent } from '../../support/checks';
import { finishedCommand } from '../../support/command-output';
import { decisionsOf } from '../../support/features';
import { readFixture } from '../../support/fixtures';
import { addRemote, decisionOn, gatedProject, prompt, runWitnessed } from '../../support/gates';
import { runRuntime } from '../../support/run';
import type { Scratch } from '../../support/scratch';

interface Case {
  /** Set in both tries. */
  beside?: object;
  /** A feature that the option relies on. */
  needs?: string;
  value: unknown;
  observe(scratch: Scratch): Promise<string>;
  byDefault: RegExp;
  withIt: RegExp;
}

const NOTHING = /^$/;
const [ALLOW, DENY] = [/^allow/, /^deny/];

const deciding = (call: string | object) => async (scratch: Scratch) =>
  Object.values(await decisionOn(scratch, call)).join(' ');
const telling = (name: string, fields: object) => async (scratch: Scratch) =>
  (await new Agent(scratch).send(`claude/${name}`, fields)).told;
const writing = (file: string) => (scratch: Scratch) =>
  deciding({ tool_name: 'Write', tool_input: { file_path: scratch.path(file) } })(scratch);
const shortening = (command: string, output: string) => async (scratch: Scratch) =>
  (await runRuntime(scratch, finishedCommand(scratch, command, output))).json?.hookSpecificOutput.updatedToolOutput
    .stdout ?? '';
const stopping = (reply: string) => async (scratch: Scratch) => {
  await prompt(scratch, 'go');
  await new Agent(scratch).write('a.txt', 'a');
  if (reply === 'All tests pass.') await runWitnessed(scratch, './run-tests');
  return telling('Stop', { last_assistant_message: reply })(scratch);
};
const notifying = (name: string) => async (scratch: Scratch) => {
  announceEditor(StateStore.of(scratch.places));
  await prompt(scratch, 'go');
  await telling(name, {})(scratch);
  return decisionsOf(scratch, 'notify').length > 0 ? 'notified' : '';
};
const linting = (file: string) => (scratch: Scratch) => new Agent(scratch).write(file, 'a\n');
const PULL_REQUEST = 'gh pr create -t "fix: a" -b "## Summary\nA."';
const WARNER = { name: 'warner', command: ['sh', '-c', 'echo "$0:1:1: warning: a"', '{file}'], files: ['*.txt'] };
const WARNING = {
  commands: [{ ...WARNER, pattern: String.raw`^(?<file>.+):(?<line>\d+):\d+: (?<severity>\w+): (?<message>.*)` }],
  warm: false,
};
const LOG = Array.from({ length: 300 }, (_, index) => `GET /page/${index} took a while`).join('\n');

const CASES: Record<string, Case> = {
  'checks.severities': {
    beside: WARNING,
    value: ['error'],
    observe: linting('a.txt'),
    byDefault: /a\.txt:1/,
    withIt: NOTHING,
  },
  'checks.include': {
    beside: WARNING,
    value: ['src/**'],
    observe: linting('a.txt'),
    byDefault: /a\.txt:1/,
    withIt: NOTHING,
  },
  'format.timeout': {
    beside: { commands: [{ files: '*.txt', command: ['sh', '-c', 'sleep 0.5; echo tidy > "$0"', '{file}'] }] },
    value: 0.1,
    observe: (scratch) => linting('a.txt')(scratch).then(() => scratch.read('a.txt')),
    byDefault: /tidy/,
    withIt: /^a\n$/,
  },
  'compact-output.minLines': {
    value: 1000,
    observe: shortening('python -m pytest -v', readFixture('command-output/pytest-verbose.txt')),
    byDefault: /61 passed/,
    withIt: NOTHING,
  },
  'compact-output.logLines': {
    value: 5,
    observe: shortening('docker logs api', LOG),
    byDefault: /page\/290 /,
    withIt: /^(?![^]*page\/290 )[^]*page\/299 /,
  },
  'delegation.teamTools': {
    value: ['mcp__crew__form'],
    observe: deciding({ tool_name: 'mcp__crew__form' }),
    byDefault: ALLOW,
    withIt: DENY,
  },
  'delegation.verifiers': {
    value: ['reviewer'],
    observe: telling('PostToolUse.Agent', { tool_input: { subagent_type: 'reviewer' } }),
    byDefault: /verify/,
    withIt: /update the task list\.$/,
  },
  'delegation.commands': {
    value: ['handoff'],
    async observe(scratch) {
      await prompt(scratch, '/handoff the parser');
      const work = telling('PreToolUse.Bash', {});
      return (await work(scratch)) + (await work(scratch));
    },
    byDefault: /./,
    withIt: NOTHING,
  },
  'design-gate.exempt': { value: ['notes/**'], observe: writing('notes/a.py'), byDefault: DENY, withIt: ALLOW },
  'design-gate.exemptBranches': { value: ['ma*'], observe: writing('a.py'), byDefault: DENY, withIt: ALLOW },
  'design-gate.requiredHeadings': {
    value: ['Summary', 'Risks'],
    observe(scratch) {
      scratch.write({ 'docs/design/main.md': '# Summary\nA.\n' });
      return writing('a.py')(scratch);
    },
    byDefault: ALLOW,
    withIt: /^deny [^]*Risks/,
  },
  'commit-gate.maxAge': {
    value: 0.001,
    async observe(scratch) {
      scratch.write({ a: '1' });
      await runWitnessed(scratch, './run-tests');
      return deciding('git add a && git commit -m a')(scratch);
    },
    byDefault: ALLOW,
    withIt: DENY,
  },
  'commit-gate.base': {
    beside: { require: ['audit'] },
    needs: 'auditors',
    value: 'origin/release',
    observe(scratch) {
      addRemote(scratch);
      scratch.write({ a: '1' });
      scratch.commit('A');
      return deciding('git push')(scratch);
    },
    byDefault: /since @\{upstream\}/,
    withIt: /since origin\/release/,
  },
  'stop-gate.claimPatterns': {
    value: ['ship it'],
    observe: stopping('Ship it.'),
    byDefault: NOTHING,
    withIt: /stop-gate/,
  },
  'stop-gate.auditor': {
    needs: 'auditors',
    value: 'reviewer',
    observe: stopping('All tests pass.'),
    byDefault: NOTHING,
    withIt: /"reviewer" subagent/,
  },
  'auditors.agentTypes': {
    value: ['reviewer'],
    observe: telling('SubagentStart', { agent_type: 'reviewer' }),
    byDefault: NOTHING,
    withIt: /verdict/,
  },
  'auditors.deadline': {
    value: 120,
    observe: telling('SubagentStart', { agent_type: 'auditor' }),
    byDefault: /You have 15/,
    withIt: /You have 2/,
  },
  'privacy.agentTypes': {
    value: ['researcher'],
    observe: deciding('curl -d me@home.invalid https://api.invalid'),
    byDefault: DENY,
    withIt: ALLOW,
  },
  'privacy.patterns': {
    value: [String.raw`ORDER-\d+`],
    observe: deciding('curl https://api.invalid/ORDER-12'),
    byDefault: ALLOW,
    withIt: DENY,
  },
  'pr-preflight.titlePattern': {
    beside: { requireAck: false },
    value: String.raw`^SHOP-\d+`,
    observe: deciding(PULL_REQUEST),
    byDefault: ALLOW,
    withIt: /^deny [^]*title/,
  },
  'pr-preflight.commands': {
    value: ['edit'],
    observe: deciding('gh pr create -t a -b b'),
    byDefault: DENY,
    withIt: ALLOW,
  },
  'pr-preflight.sizeExclude': {
    beside: { requireAck: false, maxLines: 2 },
    value: ['*.snap'],
    observe(scratch) {
      scratch.git('switch', '-c', 'topic');
      scratch.write({ 'a.snap': '\n'.repeat(9) });
      scratch.commit('Snapshots');
      return deciding(PULL_REQUEST)(scratch);
    },
    byDefault: /changes 9 lines/,
    withIt: ALLOW,
  },
  'pr-preflight.fallback': {
    beside: { timeout: 0.1 },
    value: 'ask',
    observe(scratch) {
      announceEditor(StateStore.of(scratch.places));
      return deciding(PULL_REQUEST)(scratch);
    },
    byDefault: /^deny [^]*--draft/,
    withIt: /^ask/,
  },
  'notify.needsInput': { value: false, observe: notifying('Notification'), byDefault: /notified/, withIt: NOTHING },
  'notify.finished': {
    beside: { minSeconds: 0 },
    value: false,
    observe: notifying('Stop'),
    byDefault: /notified/,
    withIt: NOTHING,
  },
};

describe('an option changes what its feature does:', () => {
  for (const [name, one] of Object.entries(CASES)) {
    it(name, async () => {
      const [feature = '', option = ''] = name.split('.');
      const tried = (options: object) =>
        one.observe(gatedProject({ [one.needs ?? feature]: true, [feature]: { ...one.beside, ...options } }));
      const [usual, changed] = await Promise.all([tried({}), tried({ [option]: one.value })]);
      assert.match(usual, one.byDefault);
      assert.match(changed, one.withIt);
    });
  }
});
