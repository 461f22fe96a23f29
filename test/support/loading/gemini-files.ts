// Gemini has no listing of its hooks, so each file is played in a session, and its hooks leave marks.
import { readdirSync } from 'node:fs';
import { explain } from '../../../src/debug/explain';
import { samplePayload } from '../../../src/debug/samples';
import { loadInventory } from '../../../src/manifests/inventory';
import { GEMINI_FLAGS, geminiEnv, runGemini } from '../gemini';
import { startGeminiModel, type GeminiTurn } from '../gemini-model';
import { HostProcess } from '../host-process';
import { Scratch } from '../scratch';
import { toolPath } from '../tools';
import { asSet, disagreement } from './compare';
import { mutated, saved, seededPicks, type Pick } from './mutations';

const SETTINGS = '.gemini/settings.json';
const TURN_EVENTS =
  'BeforeTool AfterTool BeforeAgent AfterAgent BeforeModel BeforeToolSelection AfterModel PreCompress';
const OWN_EVENTS = ['SessionStart', 'SessionEnd'];
const MATCHERS = {
  tool: ['run_shell_command', 'shell', ' shell ', 'Bash', '^run_.*$', 'glob|shell', 'glob, shell', 'shell(', '**'],
  other: ['auto', ' auto', 'startup', 'exit', 'auto|manual', 'startup|resume', '.*', 'Auto'],
};
const CALL = { tool: 'run_shell_command', input: { command: 'true' } };

function textOf(pick: Pick, events: string[]): string {
  let count = 0;
  const handler = () => ({
    type: 'command',
    command: `: > mark-${++count}`,
    ...pick([{}, { name: pick(['lint', 'guard']) }, { timeout: pick([20_000, '20000']) }, { env: { MODE: 'quiet' } }]),
  });
  const group = (event: string) => ({
    matcher: pick<unknown>([
      undefined,
      '',
      '*',
      ...[1, 2, 3].map(() => pick(MATCHERS[event.endsWith('Tool') ? 'tool' : 'other'])),
    ]),
    sequential: pick([undefined, undefined, true]),
    hooks: Array.from({ length: pick([1, 2]) }, handler),
  });
  const chosen = [pick(['BeforeTool', 'AfterTool']), pick(events)];
  const hooks = Object.fromEntries(
    chosen.map((event) => [event, Array.from({ length: pick([1, 2]) }, () => group(event))]),
  );
  const hooksConfig = pick([{ enabled: pick([true, false, 'false']) }, { disabled: ['lint', ': > mark-1'] }]);
  const document = { ...pick([{}, {}, { hooksConfig }, { ui: { hideTips: pick([true, 5]) } }]), hooks };
  return saved(pick, mutated(pick, JSON.parse(JSON.stringify(document))));
}

/** The marks of the hooks that `explain` says fire, and those of hooks whose timeout makes a race of it. */
function predicted(scratch: Scratch, project: string, events: string[]): { marks: string[]; racing: string[] } {
  const inventory = loadInventory({ ...scratch.places, project });
  const markOf = ({ command }: { command?: string }) => /^: > (mark-\w+)$/.exec(command ?? '')?.[1] ?? [];
  const firing = events.flatMap((event) => {
    const payload = samplePayload('gemini', event, project);
    return explain({ host: 'gemini', event, payload, startedIn: project }, inventory).hooks.filter(
      ({ fires }) => fires,
    );
  });
  const racing = inventory.hooks.filter(({ fields }) => !(Number(fields.timeout ?? 60_000) >= 1000));
  return { marks: asSet(firing.flatMap(({ hook }) => markOf(hook))), racing: racing.flatMap(markOf) };
}

/**
 * One process serves a session in each folder, as it does for an editor. There only a subagent's calls reach the tool
 * hooks, and a session has no events of its own.
 */
async function playInOneProcess(scratch: Scratch, projects: string[]): Promise<void> {
  const turns: GeminiTurn[] = [];
  const model = await startGeminiModel(turns);
  const env = geminiEnv(scratch, model.url);
  const args = [toolPath('gemini'), '--acp', ...GEMINI_FLAGS];
  const host = new HostProcess(process.execPath, args, { cwd: scratch.project, env, timeoutMs: 900_000 });
  let id = 0;
  const ask = (method: string, params: object) => {
    host.send({ jsonrpc: '2.0', id: ++id, method, params });
    return host.next((message) => message.id === id && !message.method);
  };
  await ask('initialize', { protocolVersion: 1, clientCapabilities: {} });
  for (const cwd of projects) {
    const { result } = await ask('session/new', { cwd, mcpServers: [] });
    if (!result) continue;
    turns.length = model.told.length;
    turns.push({ tool: 'invoke_agent', input: { agent_name: 'generalist', prompt: 'Go.' } }, CALL, {
      tool: 'complete_task',
      input: { result: { response: 'Done.' } },
    });
    await ask('session/prompt', { sessionId: result.sessionId, prompt: [{ type: 'text', text: 'Go.' }] });
  }
  await host.finish().finally(model.close);
}

/** Mutated settings files, beside a good one of the user's. One in `alone` gets a `gemini -p` of its own. */
export async function compareGeminiFiles(cases: number, seed: number, alone = 15): Promise<string[]> {
  const users = ['BeforeTool', 'PreCompress'].map((event) => [
    event,
    [{ hooks: [{ type: 'command', command: `: > mark-${event}` }] }],
  ]);
  const scratch = new Scratch({ files: { [`~/${SETTINGS}`]: { hooks: Object.fromEntries(users) } } });
  const files = seededPicks(cases, seed).map((pick, index) => {
    const isAlone = index % alone === alone - 1;
    const events = [...TURN_EVENTS.split(' '), ...(isAlone ? OWN_EVENTS : [])];
    const text = textOf(pick, isAlone ? OWN_EVENTS : [...events, 'PreCompress']);
    scratch.write({ [`${index}/${SETTINGS}`]: text });
    return { project: scratch.path(String(index)), text, events, isAlone };
  });
  const shared = files.filter(({ isAlone }) => !isAlone).map(({ project }) => project);
  // A process keeps every session that it has had.
  while (shared.length > 0) await playInOneProcess(scratch, shared.splice(0, 70));
  for (const { project, isAlone } of files) if (isAlone) await runGemini(scratch, { cwd: project, turns: [CALL] });
  return files.flatMap(({ project, text, events }) => {
    const { marks, racing } = predicted(scratch, project, events);
    const left = readdirSync(project).filter((name) => name.startsWith('mark-'));
    const certain = (names: string[]) => asSet(names.filter((name) => !racing.includes(name)));
    return disagreement(text, certain(marks), certain(left));
  });
}
