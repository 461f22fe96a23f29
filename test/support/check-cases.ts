import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { Agent, linkPackages } from './checks';
import { Scratch, type Files } from './scratch';
import type { Tool } from './tools';

type Package = Parameters<typeof linkPackages>[2];

type Step =
  | { tool: 'Write'; file_path: string; content: string }
  | { tool: 'Edit'; file_path: string; old_string: string; new_string: string }
  | { tool: 'Bash'; command: string };

/** A small project, one turn of an agent in it, and what must and must not be said in that turn. */
export interface CheckCase {
  id: string;
  files: Files;
  /** A shell command to run before the first commit. */
  setup?: string;
  /** Programs for PATH, and packages for node_modules. */
  needs: (Tool | Package)[];
  /** Under a `user` install the project is not approved. */
  scope?: 'user';
  steps: Step[];
  /** Regular expressions. */
  expect: { told: string[]; notTold: string[] };
}

const isPackage = (need: string): need is Package => /^(typescript|eslint$|\.bin\/)/.test(need);

/** Plays a case with the real tools. The checks must also leave the project as the agent left it. */
export async function playCase({ files, setup, needs, scope, steps, expect }: CheckCase) {
  const scratch = new Scratch({ files, tools: needs.filter((need): need is Tool => !isPackage(need)) });
  try {
    linkPackages(scratch, '.', ...needs.filter(isPackage));
    scratch.git('init', '--initial-branch=main');
    scratch.write({ '.git/info/exclude': 'node_modules\n.claude/state\n' });
    const shell = (command: string) =>
      execFileSync('/bin/sh', ['-c', command], { cwd: scratch.project, env: scratch.env });
    if (setup) shell(setup);
    scratch.commit('Start');

    const agent = new Agent(scratch, { scope });
    const said: string[] = [];
    const send = async (...call: Parameters<Agent['send']>) => {
      const { told, answer } = await agent.send(...call);
      said.push(told, answer.systemMessage ?? '');
    };
    const assertNoLitter = () => assert.equal(scratch.git('ls-files', '--others', '--exclude-standard'), '');
    await send('claude/UserPromptSubmit');
    for (const step of steps) {
      const start = Date.now();
      if (step.tool === 'Bash') {
        shell(step.command);
        scratch.git('add', '--all');
        await send('claude/PostToolUse.Bash', {
          tool_input: { command: step.command },
          duration_ms: Date.now() - start,
        });
      } else {
        const text =
          step.tool === 'Write'
            ? step.content
            : scratch.read(step.file_path).replace(step.old_string, () => step.new_string);
        const call = agent.writeCall(step.file_path, text);
        scratch.git('add', '--intent-to-add', step.file_path);
        await send(`claude/PostToolUse.${step.tool}`, {
          ...call,
          tool_input: { ...step, file_path: scratch.path(step.file_path) },
        });
      }
    }
    await send('claude/Stop');
    assertNoLitter();

    const all = said.filter(Boolean).join('\n');
    for (const pattern of expect.told) assert.match(all, new RegExp(pattern));
    for (const pattern of expect.notTold) assert.doesNotMatch(all, new RegExp(pattern));
  } finally {
    scratch.remove();
  }
}
