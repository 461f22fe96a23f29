import { relative } from 'node:path';
import { hosts, ownSpelling } from '../../../hosts/hosts';
import { parseMatcher } from '../../../hosts/matchers/matcher';
import { loadInventory, type Hook } from '../../../src/manifests/inventory';
import { Scratch } from '../scratch';
import { disagreement } from './compare';
import { listCopilotHooks } from './copilot-listing';
import { goodHooks, mutated, saved, seededPicks, type Pick } from './mutations';

const SETTINGS = ['.claude/settings.json', '.claude/settings.local.json', '.github/copilot/settings.json'];
const MATCHERS = [undefined, undefined, undefined, '', '*', 'bash', 'Bash', 'edit|create', 'ba.*', 'bash(', '(?i)x'];

function ownHooks(pick: Pick): object {
  const handler = () =>
    pick<object>([
      { type: 'command', bash: 'true', powershell: 'exit 0', timeoutSec: 5 },
      { bash: 'true', cwd: '.', env: { MODE: 'quiet' } },
      { type: 'command', command: 'true', timeout: 5 },
      { type: 'command', command: 'true' },
      { exec: 'true', args: ['now'] },
      { type: 'http', url: pick(['https://127.0.0.1/hook', 'http://127.0.0.1/hook']) },
      pick([{ type: 'prompt', prompt: 'Hello' }, { powershell: 'exit 0' }, { linux: 'true' }]),
    ]);
  const entry = () => ({ matcher: pick(MATCHERS), ...pick([handler(), handler(), { hooks: [handler(), handler()] }]) });
  const events = [pick(['preToolUse', 'PreToolUse', 'postToolUse']), pick(hosts.copilot.events).name];
  return Object.fromEntries(events.map((event) => [event, Array.from({ length: pick([1, 2]) }, entry)]));
}

function textOf(pick: Pick): string {
  const hooks = pick([ownHooks, ownHooks, () => goodHooks(pick, 'codex', '')])(pick);
  const besides = pick([{}, { version: 1 }, { version: 1 }, { disableAllHooks: pick([true, false, false]) }]);
  return saved(pick, mutated(pick, JSON.parse(JSON.stringify({ ...besides, hooks }))));
}

/**
 * Copilot lists a hook that can never match, unless its matcher is no regex. Under Claude Code's spelling of an event
 * it lists stars too, though they match only tools: `compareCopilotMatchers` holds that against a session.
 */
function isListed({ active, inactivity, event, matcher = '' }: Hook): boolean {
  const isStar = /^\*\*?$/.test(matcher) && ownSpelling('copilot', event) !== event;
  return (
    (active || inactivity === 'never-matches') && (isStar || parseMatcher('copilot', event, matcher).kind !== 'invalid')
  );
}

/** Mutated files against Copilot's own listing. Those of `.github/hooks` share a project, since each loads alone. */
export async function compareCopilotFiles(cases: number, seed: number): Promise<string[]> {
  const scratch = new Scratch();
  const files = seededPicks(cases, seed).map((pick, index) => {
    const name = index % 3 === 0 ? pick(SETTINGS) : `.github/hooks/${index}.json`;
    const project = scratch.path(index % 3 === 0 ? String(index) : 'shared');
    const text = textOf(pick);
    scratch.write({ [`${project}/${name}`]: text });
    return { project, name, text };
  });
  const projects = [...new Set(files.map(({ project }) => project))];
  const { hooks } = await listCopilotHooks(scratch, projects);
  const inventories = new Map(projects.map((project) => [project, loadInventory({ ...scratch.places, project })]));
  return files.flatMap(({ project, name, text }) => {
    const predicted = inventories
      .get(project)!
      .hooks.filter((hook) => hook.source.host === 'copilot' && relative(project, hook.source.file) === name)
      .filter(isListed)
      .map(({ event }) => ownSpelling('copilot', event));
    const observed = hooks
      .filter(({ projectPath, enabled }) => projectPath === project && enabled)
      .filter(({ source }) => SETTINGS.includes(name) || source === name)
      .map(({ hookType }) => hookType);
    return disagreement(`${name}: ${text}`, predicted.sort(), observed.sort());
  });
}
