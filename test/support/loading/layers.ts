// Generated set-ups that span several files and folders, to compare the inventory with the hosts' own listings.
import { join } from 'node:path';
import { loadInventory } from '../../../src/manifests/inventory';
import { Scratch } from '../scratch';
import { withClaudeListing } from './claude-listing';
import { trusting } from './codex-files';
import { listCodexFolders } from './codex-listing';
import { asSet, disagreement } from './compare';
import { seededPicks, type Pick } from './mutations';

const hooksNamed = (name: string) => ({ Stop: [{ hooks: [{ type: 'command', command: `true ${name}` }] }] });

/** A repository, a subfolder and a linked worktree: the places where an agent may start. */
function repository(): { scratch: Scratch; folders: Record<string, string> } {
  const scratch = new Scratch({ git: true, files: { 'sub/README.md': '' } });
  const folders = { root: scratch.project, sub: scratch.path('sub'), worktree: join(scratch.root, 'worktree') };
  scratch.git('worktree', 'add', folders.worktree);
  return { scratch, folders };
}

function installPlugins(pick: Pick, scratch: Scratch, start: string): void {
  const market = scratch.path('~/market');
  const cached = (name: string) => scratch.path(`~/.claude/plugins/cache/market/${name}/1.0.0`);
  const copyOf = (name: string) => [
    {
      ...pick([{ scope: 'user' }, { scope: 'project', projectPath: start }]),
      installPath: cached(name),
      version: '1.0.0',
    },
  ];
  scratch.write({
    [`${market}/.claude-plugin/marketplace.json`]: {
      name: 'market',
      owner: { name: 'Test' },
      plugins: ['a', 'b'].map((name) => ({ name, source: `./${name}` })),
    },
    '~/.claude/plugins/known_marketplaces.json': {
      market: {
        source: { source: 'directory', path: market },
        installLocation: market,
        lastUpdated: new Date(0).toISOString(),
      },
    },
    '~/.claude/plugins/installed_plugins.json': {
      version: 2,
      plugins: { 'a@market': copyOf('a'), ...pick([{}, { 'b@market': copyOf('b') }]) },
    },
  });
  for (const name of ['a', 'b']) {
    for (const [copy, root] of Object.entries({ source: join(market, name), cached: cached(name) })) {
      scratch.write({
        [`${root}/.claude-plugin/plugin.json`]: { name, version: '1.0.0' },
        [`${root}/hooks/hooks.json`]: { hooks: hooksNamed(`${name}-${copy}`) },
      });
    }
  }
}

async function compareClaudeLayer(pick: Pick): Promise<string[]> {
  const { scratch, folders } = repository();
  const start = pick(Object.keys(folders));
  const cwd = folders[start]!;
  const files = { user: '~/.claude/settings.json' } as Record<string, string>;
  for (const name of new Set(['root', start])) {
    files[`${name}-project`] = join(folders[name]!, '.claude/settings.json');
    files[`${name}-local`] = join(folders[name]!, '.claude/settings.local.json');
  }
  const switches = Object.entries(files).map(([name, file]) => {
    const settings = {
      disableAllHooks: pick([...Array(8).fill(undefined), true, false, false]),
      enabledPlugins: {
        'a@market': pick([undefined, true, true, false]),
        'b@market': pick([undefined, undefined, true, false]),
      },
      model: pick([...Array(7).fill(undefined), 5]),
    };
    scratch.write({ [file]: { ...settings, hooks: hooksNamed(name) } });
    return [name, settings];
  });
  installPlugins(pick, scratch, cwd);
  const installed = scratch.readJson('~/.claude/plugins/installed_plugins.json').plugins;
  const ours = loadInventory({ ...scratch.places, project: cwd }).hooks.filter(({ active }) => active);
  const listing = await withClaudeListing(scratch, (list) => list(), { cwd });
  scratch.remove();
  return disagreement(
    JSON.stringify({
      start,
      ...Object.fromEntries(switches),
      installed: Object.entries<any>(installed).map(([id, [{ scope }]]) => `${id} ${scope}`),
    }),
    asSet(ours.map(({ source, command }) => `${source.scope} ${command}`)),
    asSet(
      listing.hooks
        .filter(({ disabled }) => !disabled)
        .map(({ source, commandText }) => `${source.replace(/Settings|Hook/, '')} ${commandText}`),
    ),
  );
}

async function compareCodexLayer(pick: Pick): Promise<string[]> {
  const { scratch, folders } = repository();
  const setUp = {
    bare: pick(['none', 'none', 'root', 'worktree']),
    trusted: pick(['root', 'root', 'root', 'sub', 'worktree', 'none']),
    userOff: pick([false, false, false, true]),
    projectSwitch: pick([undefined, undefined, true, false]),
  };
  const toml = (name: string) =>
    `[[hooks.Stop]]\n[[hooks.Stop.hooks]]\ntype = "command"\ncommand = "true ${name}-toml"\n`;
  scratch.write({ '~/.codex/hooks.json': { hooks: hooksNamed('user') } });
  for (const [name, folder] of Object.entries(folders)) {
    if (name === setUp.bare) continue;
    const features =
      name === 'root' && setUp.projectSwitch !== undefined ? `[features]\nhooks = ${setUp.projectSwitch}\n` : '';
    scratch.write({
      [join(folder, '.codex/hooks.json')]: { hooks: hooksNamed(name) },
      [join(folder, '.codex/config.toml')]: toml(name) + features,
    });
  }
  const switchedOff = pick([
    '',
    `[hooks.state.${JSON.stringify(`${scratch.path('~/.codex/hooks.json')}:stop:0:0`)}]\nenabled = false\n`,
  ]);
  const config = toml('user') + switchedOff + trusting(folders[setUp.trusted] ? [folders[setUp.trusted]!] : []);
  const listings = await listCodexFolders(scratch, Object.values(folders), {
    config,
    trustProject: false,
    features: setUp.userOff ? { hooks: false } : {},
  });
  const ours = Object.values(folders).map((project) =>
    loadInventory({ ...scratch.places, project }).hooks.filter(({ active }) => active),
  );
  scratch.remove();
  const commands = (hooks: { command?: string }[]) => asSet(hooks.map(({ command }) => String(command)));
  return disagreement(
    JSON.stringify(setUp),
    ours.map(commands),
    listings.map(({ hooks }) => commands(hooks.filter(({ enabled }) => enabled))),
  );
}

export async function compareLayers(host: 'claude' | 'codex', cases: number, seed: number): Promise<string[]> {
  const disagreements: string[] = [];
  for (const pick of seededPicks(cases, seed))
    disagreements.push(...(await (host === 'claude' ? compareClaudeLayer : compareCodexLayer)(pick)));
  return disagreements;
}
