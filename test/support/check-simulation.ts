// Four agents, a person and a killer of processes, in a seeded order. Each error is an undefined name of its own.
import { appendFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { Agent, configureChecks, serviceProcesses } from './checks';
import { Scratch } from './scratch';

interface Player {
  name: string;
  agent: Agent;
  /** Sends the hook of a call that has written but not yet returned. */
  finishCall?: () => Promise<string>;
}

const FILES = ['a.py', 'b.py', 'c.py', 'd.py', 'e.py', 'f.py'];
const ACTIONS = ['edit', 'edit', 'slow edit', 'echo', 'script', 'ls', 'tests', 'fix', 'save', 'stop', 'kill'] as const;
const WRITES = ['slow edit', 'echo', 'script'] as const;
/** Two writes to one file within this time are one change to the service. */
const APART_MS = 60;

export async function simulate(seed: number, steps: number, disable: string[] = []) {
  const scratch = new Scratch({
    tools: ['ruff', 'pyright'],
    files: Object.fromEntries(FILES.map((file) => [file, 'x = old\n'])),
  });
  configureChecks(scratch, { disable, maxFindings: 40, budgetMs: 45_000 });
  const identities = [{}, { agent_id: 'one' }, { agent_id: 'two' }, { session_id: 'other' }];
  const players = identities.map((identity, index): Player => ({
    name: `agent${index}`,
    agent: new Agent(scratch, {}, 'agent_id' in identity ? { ...identity, agent_type: 'worker' } : identity),
  }));
  /** The errors that are in the files, by name. A name starts with its author's. */
  const open = new Map<string, string>();
  const [heard, misattributed, lost] = [new Set<string>(), new Set<string>(), new Set<string>()];
  let [written, kills] = [0, 0];

  function hear({ name }: Player, message: string) {
    for (const part of message.split(/^(?=Hookwright)/m)) {
      for (const [, error = ''] of part.matchAll(/(?:Undefined name `|reportUndefinedVariable ")(\w+)/g)) {
        if (error.startsWith(name)) heard.add(error);
        // A session's main agent inherits what its subagents leave.
        else if (error === 'old' || (/your changes/.test(part) && !(name === 'agent0' && /^agent[12]/.test(error)))) {
          misattributed.add(`${error} to ${name}`);
        }
      }
    }
  }

  function addError(author: string, file: string) {
    const [error, before] = [`${author}_${++written}`, scratch.read(file)];
    appendFileSync(scratch.path(file), `x = ${error}\n`);
    open.set(error, file);
    return before;
  }

  const editHook =
    ({ agent }: Player, file: string, originalFile: string) =>
    async () => {
      const call = { tool_input: { file_path: scratch.path(file) }, tool_response: { originalFile } };
      return (await agent.send('claude/PostToolUse.Edit', call)).told;
    };

  function commandHook({ agent }: Player, command: string) {
    const start = Date.now();
    return async () =>
      (await agent.send('claude/PostToolUse.Bash', { tool_input: { command }, duration_ms: Date.now() - start })).told;
  }

  const begin = async (player: Player, index: number) =>
    hear(
      player,
      index === 1 || index === 2 ? (await player.agent.send('claude/SubagentStart')).told : await player.agent.prompt(),
    );

  async function stop(player: Player, index: number) {
    const event = index === 1 || index === 2 ? 'claude/SubagentStop' : 'claude/Stop';
    for (let continued = false, told = '?'; told; continued = true) {
      hear(player, (told = (await player.agent.send(event, { stop_hook_active: continued })).told));
    }
    for (const error of open.keys()) if (error.startsWith(player.name) && !heard.has(error)) lost.add(error);
  }

  async function finish(player: Player) {
    const call = player.finishCall;
    player.finishCall = undefined;
    if (call) hear(player, await call());
  }

  /** The service, or every other time its language server. */
  function kill() {
    const processes = serviceProcesses(scratch);
    const server = ++kills % 2 === 0 ? processes.find(({ command }) => command.includes('langserver')) : undefined;
    const victim = server ?? processes[0];
    if (victim) process.kill(victim.pid, 'SIGKILL');
  }

  async function act(player: Player, index: number, action: (typeof ACTIONS)[number], file: string) {
    if (action === 'save') addError('person', file);
    else if (action === 'kill') {
      await act(player, index, WRITES[written % WRITES.length]!, file);
      await Promise.all([finish(player), sleep(20 * (written % 8)).then(kill)]);
      await player.agent
        .send('claude/PostToolUse.Bash', { tool_input: { command: 'true' } })
        .then(({ told }) => hear(player, told));
    } else if (action === 'stop') await stop(player, index).then(() => begin(player, index));
    else if (action === 'ls' || action === 'tests')
      player.finishCall = commandHook(player, action === 'ls' ? 'ls' : 'make test');
    else if (action === 'echo' || action === 'script') {
      player.finishCall = commandHook(player, action === 'echo' ? `echo "$line" >> ${file}` : './generate');
      addError(player.name, file);
    } else if (action === 'fix') {
      // Whoever fixes an error fixes all of that file's, which keeps the files short.
      const before = scratch.read(file);
      scratch.write({ [file]: 'x = old\n' });
      for (const [error, where] of open) if (where === file) open.delete(error);
      hear(player, await editHook(player, file, before)());
    } else {
      player.finishCall = editHook(player, file, addError(player.name, file));
      if (action === 'edit') await finish(player);
    }
  }

  try {
    for (const [index, player] of players.entries()) await begin(player, index);
    const step = fc.tuple(fc.nat(players.length - 1), fc.constantFrom(...ACTIONS), fc.constantFrom(...FILES));
    for (const [index, action, file] of fc.sample(fc.noBias(step), { seed, numRuns: steps })) {
      const player = players[index]!;
      await (player.finishCall ? finish(player) : act(player, index, action, file));
      await sleep(APART_MS);
    }
    for (const player of players) await finish(player);
    for (const [index, player] of [...players.entries()].toReversed()) await stop(player, index);
    return { written, kills, told: heard.size, lost: [...lost], misattributed: [...misattributed] };
  } finally {
    scratch.remove();
  }
}
