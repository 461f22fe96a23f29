import assert from 'node:assert/strict';
import { join } from 'node:path';
import { readOptions } from '../../../scripts/benches/replay/options';
import { replay } from '../../../scripts/benches/replay/replay';
import { Scratch } from '../../support/scratch';

const GAP = '\n# gap'.repeat(8);

describe('the replay bench', () => {
  it('counts early, false and missed findings, and leaves the repository and its hooks alone', async () => {
    const scratch = new Scratch({ git: true, files: { 'a.py': `a = 0${GAP}\nb = 0\n`, 'ruff.toml': '' } });
    const hook = { type: 'command', command: `touch '${scratch.path('ran')}'` };
    scratch.write({
      // The first hunk opens a bracket that the second closes.
      'a.py': `a = [  # real${GAP}\n]\n`,
      'b.py': 'print(missing)\n',
      'c.py': 'c = 1\n',
      '.claude/settings.json': { hooks: { Stop: [{ hooks: [hook] }] } },
    });
    scratch.commit('Change');
    scratch.write({ 'd.py': 'print(absent)  # real\nunseen = 1  # real\n', 'e.py': 'e = 1\n' });
    scratch.commit('Add');
    scratch.write({ '~/config.json': { features: { checks: { disable: ['pyright'] } } } });

    const printed: string[] = [];
    const options = readOptions([
      scratch.project,
      // A truth that disagrees with Ruff, so that every figure has something to count.
      '--checker=grep -Hn real *.py | sed "s/:\\([0-9]*\\):/:\\1: /"',
      `--config=${scratch.path('~/config.json')}`,
      `--cache=${join(scratch.root, 'cache')}`,
      '--think=0',
      '--pause=0',
    ]);
    const figures = await replay(options, (line) => printed.push(line));
    const report = printed.join('\n');
    const figure = (name: RegExp) => figures.find((one) => name.test(one.name))!;

    assert.equal(figure(/interrupted/).detail, '1 of 6', report);
    assert.match(report, /too early, after call 1 \(Edit a\.py\)/);
    assert.equal(figure(/not by the cold checkers, whole/).value, 1, report);
    assert.match(report, /not reported cold: b\.py:1 F821/);
    assert.equal(figure(/Real errors/).detail, '1 of 3', report);
    assert.match(report, /never told: d\.py:2/);
    assert.ok(figure(/memory/).value > 0);
    assert.equal(scratch.git('status', '--porcelain', '--ignored'), '');
  });
});
