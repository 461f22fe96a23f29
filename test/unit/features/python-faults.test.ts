// Ordinary Python that a pattern-based or copy-based checker would reject, or choke on.
import assert from 'node:assert/strict';
import { Agent, reported } from '../../support/checks';
import { projectWith } from '../../support/features';

describe('checks of ordinary Python', () => {
  const scratch = projectWith({ checks: { warm: false, disable: ['pyright'] } }, { tools: ['ruff'] });
  const agent = new Agent(scratch);

  it('accepts model.eval() and parameterised SQL', async () => {
    const source =
      'def run(model, cursor, key):\n    model.eval()\n    cursor.execute("SELECT a FROM t WHERE id = %s", (key,))\n';
    assert.equal(await agent.write('run.py', source), '');
    assert.deepEqual(reported(await agent.write('unsafe.py', 'eval(input())\n')), ['unsafe.py:1:1 S307']);
  });

  it('checks the whole file after a MultiEdit, not its fragments', async () => {
    const edits = [{ old_string: 'return 0', new_string: 'return size + missing' }];
    const originalFile = 'size = 1\n\n\ndef total():\n    return 0\n';
    scratch.write({ 'multi.py': originalFile.replace(edits[0].old_string, edits[0].new_string) });
    await agent.send('claude/PostToolUse.Edit', {
      tool_name: 'MultiEdit',
      tool_input: { file_path: scratch.path('multi.py'), edits },
      tool_response: { originalFile },
    });
    const told = await agent.shell('ls');
    assert.match(told, /^multi\.py:5:19 F821 Undefined name `missing`$/m);
    assert.equal(reported(told).length, 1);
  });

  it('checks a Latin-1 file', async () => {
    const call = agent.writeCall('latin.py', '');
    scratch.write({ 'latin.py': Buffer.from('# coding: latin-1\nname = "café"\nsize = missing\n', 'latin1') });
    const { told } = await agent.send('claude/PostToolUse.Write', call);
    assert.deepEqual(reported(told), ['latin.py:3:8 F821']);
  });
});
