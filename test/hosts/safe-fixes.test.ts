import assert from 'node:assert/strict';
import { readdirSync, readFileSync, renameSync } from 'node:fs';
import { basename, join } from 'node:path';
import { checkPaths } from '../../src/rules/check-paths';
import { rules } from '../../src/rules/list';
import { repairAll } from '../../src/rules/repair';
import { runClaude } from '../support/claude';
import { ROOT } from '../support/paths';
import { isPlayed, PLAYS, SCRIPTS, type Play } from '../support/safe-fixes';
import { Scratch } from '../support/scratch';

const SETTINGS = '.claude/settings.json';

/** Fixes the play's file, and hands the result to a plugin of its own, so that one session runs all plays apart. */
async function fixInto(plugin: string, scratch: Scratch, play: Play): Promise<void> {
  const text = typeof play.text === 'string' ? play.text : JSON.stringify(play.text, null, 2);
  scratch.write({
    ...play.files,
    [`${plugin}/.claude-plugin/plugin.json`]: { hooks: './fixed.json', ...play.plugin, name: basename(plugin) },
    [play.plugin ? `${plugin}/more.json` : SETTINGS]: text.replace('"PROJECT/', `"${scratch.project}/`),
  });
  const paths = [play.plugin ? plugin : scratch.project];
  const { repairs } = await repairAll(() => checkPaths(paths, scratch.project, scratch.env), paths);
  assert.ok(
    repairs.some(({ finding }) => finding.rule === play.rule),
    `${play.rule} did not fix ${text}`,
  );
  if (!play.plugin) renameSync(scratch.path(SETTINGS), join(plugin, 'fixed.json'));
}

const SKILL = '.claude/skills/a/SKILL.md';
const skill = (...lines: string[]) => ['---', 'name: a', 'description: A test', ...lines, '---', 'Nothing.'].join('\n');

/** What the skill's hooks write to some files when Claude Code runs a command. */
async function writtenBySkill(scratch: Scratch, files: string[]): Promise<(string | undefined)[]> {
  await runClaude(scratch, {
    turns: [
      { tool: 'Skill', input: { skill: 'a' } },
      { tool: 'Bash', input: { command: 'true' } },
    ],
    permissions: ['--permission-mode', 'acceptEdits', '--allowedTools', 'Bash,Skill'],
  });
  return files.map((file) => (scratch.exists(file) ? scratch.read(file) : undefined));
}

const fixProject = ({ project, env }: Scratch) => repairAll(() => checkPaths([project], project, env), [project]);

describe('the safe fixes', () => {
  it('each give a guard that refuses on Claude Code', async () => {
    const scratch = new Scratch({ files: { ...SCRIPTS, 'a.txt': '' } });
    const plugins = PLAYS.map(({ rule }, index) => scratch.path(`~/.claude/skills/${rule}-${index}`));
    for (const [index, play] of PLAYS.entries()) await fixInto(plugins[index]!, scratch, play);
    const { events } = await runClaude(scratch, { turns: [{ tool: 'Bash', input: { command: 'rm a.txt' } }] });
    const refusals = events.filter(({ subtype, exit_code }) => subtype === 'hook_response' && exit_code === 2);
    assert.deepEqual(
      refusals.map(({ stderr }) => String(stderr).trim()).sort(),
      plugins.map((plugin) => `refused by ${plugin}`).sort(),
    );
    assert.ok(scratch.exists('a.txt'));
  });

  it('make Claude Code run a command that YAML had cut or changed', async () => {
    const commands = {
      comment: 'echo "step #2" > comment',
      negation: '! true; echo $? > negation',
    };
    const handlers = Object.values(commands).map((command) => `        - type: command\n          command: ${command}`);
    const scratch = new Scratch({ files: { [SKILL]: skill('hooks:', '  PostToolUse:', '    - hooks:', ...handlers) } });
    assert.deepEqual(await writtenBySkill(scratch, Object.keys(commands)), [undefined, '0\n']);
    await fixProject(scratch);
    assert.deepEqual(await writtenBySkill(scratch, Object.keys(commands)), ['step #2\n', '1\n']);
  });

  it('make Claude Code load a skill whose quotes and indentation were wrong', async () => {
    const text = skill(
      'hooks:',
      'PostToolUse:',
      '  - matcher: "Edit"|"Bash"',
      '    hooks:',
      '      - type: command',
      "        command: 'echo 'a  b' >> single'",
      '      - type: command',
      '        command: "echo "step #2" >> double"',
    );
    const scratch = new Scratch({ files: { [SKILL]: text } });
    assert.deepEqual(await writtenBySkill(scratch, ['single', 'double']), [undefined, undefined]);
    await fixProject(scratch);
    assert.deepEqual(await writtenBySkill(scratch, ['single', 'double']), ['a  b\n', 'step #2\n']);
  });

  // Rules that only present a host's verdict are caught by checkMarked.
  it('are all played', () => {
    const unplayed = readdirSync(join(ROOT, 'src/rules'), { recursive: true, encoding: 'utf8' })
      .filter((file) => file.endsWith('.ts'))
      .filter((file) =>
        /(?<!Not )\bsafe(?:: (?!false)|,| \})/.test(readFileSync(join(ROOT, 'src/rules', file), 'utf8')),
      )
      .map((file) => basename(file, '.ts'))
      .filter((name) => rules.some(({ id }) => id === name) && !isPlayed(name));
    assert.deepEqual(unplayed, []);
  });
});
