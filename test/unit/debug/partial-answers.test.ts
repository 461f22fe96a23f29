import assert from 'node:assert/strict';
import { interpretPartialAnswer, UNKNOWN, type PartialAnswer } from '../../../hosts/answer/partial';
import { hosts } from '../../../hosts/hosts';

/** `?` is an unknown part. */
function judged(where: string, stdout: string, rest: Partial<PartialAnswer> = {}): string {
  const [host, event] = where.split(' ') as ['claude' | 'codex', string];
  const answer = { exitCode: 0, stderr: '', ...rest, stdout: stdout.replaceAll('?', UNKNOWN) };
  const { faults, effects, certain } = interpretPartialAnswer(hosts[host].answers, { event, tool: 'Edit' }, answer);
  return [
    ...faults.map(({ kind, field }) => `${kind}${field ? `:${field}` : ''}`),
    ...effects,
    ...(certain ? [] : ['…']),
  ].join(' ');
}

const specific = (fields: string) => `{"hookSpecificOutput":{"hookEventName":?,${fields}}}`;

describe('an answer that is known in part', () => {
  for (const [where, stdout, expected] of [
    ['claude PostToolUse', '?', '…'],
    ['claude PostToolUse', 'Checked ?', 'unread-stdout'],
    ['claude SessionStart', 'Branch: ?', 'context'],
    ['claude PreToolUse', '{"approve":?}', 'unknown-field:approve'],
    ['claude PreToolUse', '{"decision":?,"reason":"No: ?"}', 'approve block'],
    ['claude PreToolUse', '{"decision":"block"?', '…'],
    ['claude PreToolUse', '{"hookSpecificOutput":?}', '…'],
    ['claude PreToolUse', '{"hookSpecificOutput":{"additionalContext":?}}', 'missing-field:hookEventName'],
    ['claude PreToolUse', specific('"permissionDecision":?'), 'approve block ask'],
    ['claude PreToolUse', specific('"updatedInput":{"file_path":?}'), 'missing-field:updatedInput'],
    ['claude PreToolUse', specific('"updatedInput":{?:?,"file_path":?}'), '…'],
    ['claude PermissionRequest', specific('"decision":{"behavior":?}'), 'approve block'],
    ['claude Stop', '{"continue":?}', ''],
    ['claude WorktreeCreate', '', 'no-result'],
    ['claude WorktreeCreate', '?', '…'],
    ['codex PostToolUse', '{"suppressOutput":true,"systemMessage":?}', 'invalid-field:suppressOutput'],
    ['codex PostToolUse', '{"suppressOutput":?}', ''],
    ['codex Stop', 'Done in ? s', 'invalid-json'],
  ]) {
    it(`${where}: ${stdout}`, () => assert.equal(judged(where, stdout), expected));
  }

  it('draws no fault from an exit code or a reason that is not known', () => {
    assert.equal(judged('claude PreToolUse', '', { stderr: 'No' }), 'unread-stderr');
    assert.equal(judged('claude PreToolUse', '', { exitCode: UNKNOWN, stderr: 'No' }), 'block');
    assert.equal(judged('codex PreToolUse', '', { exitCode: 2, stderr: UNKNOWN }), 'block');
    assert.equal(judged('claude Stop', '', { exitCode: 2, stderr: `${UNKNOWN}: No such file` }), 'cannot-block');
  });
});
