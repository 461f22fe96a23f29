import assert from 'node:assert/strict';
import { readEvidence } from '../../contract/evidence';
import { StateStore } from '../../contract/state-store';
import { readWatches } from '../../hooks-runtime/features/push-watch/watches';
import { runClaude } from '../support/claude';
import { eventually } from '../support/eventually';
import { addRemote, gatedProject } from '../support/gates';
import { install } from '../support/installer';
import { runCli } from '../support/run';
import type { Scratch } from '../support/scratch';

const bash = (command: string) => ({ tool: 'Bash', input: { command } });
const write = (scratch: Scratch, file: string, content: string) => ({
  tool: 'Write',
  input: { file_path: scratch.path(file), content },
});
const subjects = (scratch: Scratch) => scratch.git('log', '--format=%s').split('\n');

async function installed(features: object, files = {}) {
  const scratch = gatedProject(features, files);
  await install(scratch);
  scratch.commit('Hooks');
  return scratch;
}

describe('gates under real Claude Code', () => {
  it('commit-gate wants passing tests for exactly the content that goes out', async () => {
    const scratch = await installed({ 'commit-gate': true }, { 'sub/keep': '' });
    addRemote(scratch);
    const { told } = await runClaude(scratch, {
      turns: [
        write(scratch, 'a.txt', 'one'),
        bash('git add -A && git commit -m untested'),
        bash('echo "git commit -m quoted"'),
        bash('./run-tests'),
        write(scratch, 'b.txt', 'one more edit'),
        bash('git add -A && git -C sub commit -m lapsed'),
        bash('./run-tests'),
        bash('git add -A && git commit -m tested && git push'),
        bash('echo 41 > answer.txt'),
        bash('./run-tests'),
        bash('git commit -am failing'),
        { text: 'Stuck.' },
        bash('git commit -am overridden'),
      ],
      steps: ['go', 'override-gates: the failure is known'],
    });
    assert.match(told[2], /No test run is on record\.\nNext: Run the tests as a call of its own/);
    assert.doesNotMatch(told[3], /commit-gate/);
    assert.match(told[6], /The last test run was of other content.*\nNext: Run the tests \(`.\/run-tests`\)/);
    assert.match(told[11], /The test run failed on this content/);
    assert.deepEqual(subjects(scratch), ['overridden', 'tested', 'Hooks', 'First commit']);
    assert.equal(scratch.git('log', '-1', '--format=%s', 'origin/main'), 'tested');
    assert.match(
      scratch.read('.claude/state/log/events.jsonl'),
      /"decision":"overridden","rule":"tests-fail","detail":"the failure is known"/,
    );
  });

  it('stop-gate sends back an unproven claim once, and accepts a proven one', async () => {
    const scratch = await installed({ 'stop-gate': true });
    const claim = { text: 'All tests pass.' };
    const { told } = await runClaude(scratch, {
      turns: [write(scratch, 'a.txt', '1'), claim, claim, write(scratch, 'b.txt', '2'), bash('./run-tests'), claim],
      steps: ['first', 'second'],
    });
    assert.match(told[2], /The reply says that tests pass\. No test run is on record/);
    assert.match(told[3], /second/);
    assert.equal(told.length, 6);
  });

  it('design-gate refuses edits until the design is written and approved', async () => {
    const scratch = await installed({ 'design-gate': { requireApproval: true } });
    const design = 'docs/design/main.md';
    const { told } = await runClaude(scratch, {
      turns: [
        write(scratch, 'early.txt', ''),
        write(scratch, design, '# Plan\n'),
        write(scratch, 'unapproved.txt', ''),
        async () => {
          assert.equal((await runCli(scratch, ['design', design])).code, 0);
          return write(scratch, 'approved.txt', '');
        },
        write(scratch, design, '# Another plan\n'),
        write(scratch, 'lapsed.txt', ''),
      ],
    });
    assert.match(told[1], /Branch main has no design\.\nNext: Write it in docs\/design\/main\.md/);
    assert.match(told[6], /has changed since it was approved/);
    assert.deepEqual(
      ['early', 'unapproved', 'approved', 'lapsed'].filter((name) => scratch.exists(`${name}.txt`)),
      ['approved'],
    );
  });

  it("auditors bind a subagent's verdict to the content, and keep it to its budget", async () => {
    const agent = (name: string) => `---\nname: ${name}\ndescription: Looks at changes\n---\nLook.\n`;
    const scratch = await installed(
      { auditors: { budgets: { hurried: 0.001 } }, 'commit-gate': { require: ['audit'] } },
      { '.claude/agents/auditor.md': agent('auditor'), '.claude/agents/hurried.md': agent('hurried') },
    );
    const spawn = (type: string, marker: string) => ({
      tool: 'Agent',
      input: { description: 'Audit', prompt: marker, subagent_type: type, run_in_background: false },
    });
    const { told, requests } = await runClaude(scratch, {
      turns: [
        write(scratch, 'a.txt', '1'),
        spawn('auditor', 'FIRST_AUDIT'),
        bash('git add -A && git commit -m faulty'),
        write(scratch, 'a.txt', '2'),
        spawn('auditor', 'SECOND_AUDIT'),
        bash('git add -A && git commit -m audited'),
        spawn('hurried', 'SLOW_TASK'),
      ],
      threads: {
        FIRST_AUDIT: [{ text: '{"verdict": "PASS", "findings": ["a.txt is wrong"]}' }],
        SECOND_AUDIT: [
          { text: 'Looks fine.' },
          { text: '```json\n{"verdict": "PASS", "findings": [], "advisories": ["terse"]}\n```' },
        ],
        SLOW_TASK: [bash('touch late')],
      },
    });
    const toldIn = (thread: string) =>
      requests.filter((request) => request.thread === thread).map((request) => request.told);
    assert.match(told[3], /The audit failed on this content.*- a\.txt is wrong/s);
    assert.match(toldIn('SECOND_AUDIT')[1], /your reply has no verdict/);
    assert.equal(subjects(scratch)[0], 'audited');
    assert.match(toldIn('SLOW_TASK')[1], /The time budget of hurried is used up/);
    assert.ok(!scratch.exists('late'));
  });

  it('privacy and pr-preflight stand between the agent and gh', async () => {
    const scratch = await installed({ privacy: true, 'pr-preflight': true });
    scratch.write({ '../bin/gh': '#!/bin/sh\necho "$1 $2 $3" >> ../gh-calls\n' });
    const good = `--title "feat: add" --body "$(cat <<'EOF'\n## Summary\nAdds.\nEOF\n)"`;
    const { told } = await runClaude(scratch, {
      turns: [
        bash('gh search commits someone@example.invalid'),
        bash('gh search repos hooks'),
        bash('gh pr create --title Stuff --body Things'),
        bash(`gh pr create --draft ${good}`),
        bash('gh pr ready unread'),
        { text: 'Waiting.' },
        bash('gh pr ready read'),
        bash('gh pr ready again'),
      ],
      steps: ['go', 'reviewed: it adds a file'],
    });
    assert.match(told[1], /This request holds an e-mail address/);
    assert.doesNotMatch(told[1], /someone@/);
    assert.match(told[3], /The title does not have the required form\. The body lacks Summary/);
    assert.equal(scratch.read('../gh-calls'), 'search repos hooks\npr create --draft\npr ready read\n');
  });

  it('push-watch reports the result of a real push once, and ignores the others', async () => {
    const scratch = await installed({
      'push-watch': {
        command: 'test -f ../ci-done || exit 8; echo "lint failed on $HOOKWRIGHT_BRANCH"; exit 1',
        interval: 0.1,
      },
    });
    addRemote(scratch);
    const watches = () => readWatches(StateStore.of(scratch.places));
    const { told } = await runClaude(scratch, {
      turns: [
        bash('git push'),
        bash('git commit --allow-empty -m more && git push --dry-run && git push -q origin HEAD~2:main'),
        () => {
          assert.deepEqual(watches(), []);
          return bash('git push -q');
        },
        async () => {
          assert.equal(watches()[0].status, 'pending');
          scratch.write({ '../ci-done': '' });
          await eventually(() => watches()[0].status === 'failed');
          return bash('true');
        },
        bash('true'),
      ],
    });
    assert.match(told[4], /CI failed for main at [\da-f]{7}\. Its status command said:\nlint failed on main/);
    assert.doesNotMatch(told[5], /push-watch/);
  });

  it('resume restarts a turn after a server error, up to its limit', async () => {
    const scratch = await installed({ resume: { max: 1 } });
    const failure = { error: { status: 500 } };
    const log = () => scratch.read('.claude/state/log/events.jsonl');
    const { told } = await runClaude(scratch, {
      turns: [failure, failure],
      steps: ['go', () => eventually(() => log().includes('not resumed'))],
    });
    assert.equal(told.length, 2);
    assert.match(told[1], /An API error \(server_error\) ended your last turn/);
    assert.equal(log().match(/"event":"StopFailure"/g)?.length, 2);
    // The wake-up is no prompt of the user's, so it is still the first turn.
    assert.match(log(), /"event":"UserPromptSubmit",[^\n]*"continues":true/);
  });

  it('receipts never take a hidden exit code for a pass', async () => {
    const scratch = await installed({}, { 'answer.txt': '41\n' });
    await runClaude(scratch, {
      turns: ['./run-tests | tail -1', './run-tests || true', './run-tests', './run-tests; echo "exit=$?"'].map(bash),
    });
    assert.deepEqual(
      readEvidence(StateStore.of(scratch.places))
        .map(({ status }) => status)
        .reverse(),
      ['unknown', 'unknown', 'fail', 'fail'],
    );
  });
});
