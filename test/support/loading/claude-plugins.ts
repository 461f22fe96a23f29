import { loadInventory } from '../../../src/manifests/inventory';
import { Scratch } from '../scratch';
import { withClaudeListing } from './claude-listing';
import { asSet, claudeRow, disagreement, ourRow } from './compare';
import { withIdleServer } from './idle-server';
import { goodHooks, mutated, saved, seededPicks, type Pick } from './mutations';

function pluginFiles(pick: Pick, name: string, url: string): Record<string, string> {
  const hooks = () => goodHooks(pick, 'claude', url);
  const files: Record<string, object> = {
    '.claude-plugin/plugin.json': { hooks: pick([undefined, hooks(), './more.json', ['./more.json', hooks()]]) },
    'hooks/hooks.json': { description: 'Hooks', hooks: hooks() },
    'more.json': { hooks: hooks() },
  };
  const victim = pick(Object.keys(files));
  return Object.fromEntries(
    Object.entries(files).map(([file, good]) => {
      const named = (document: object) => (file.endsWith('plugin.json') ? { name, ...document } : document);
      return [file, file === victim ? saved(pick, named(mutated(pick, good))) : JSON.stringify(named(good))];
    }),
  );
}

/** Plugins with a slip in one of their files against Claude Code's listing, all in one session. */
export function compareClaudePlugins(cases: number, seed: number): Promise<string[]> {
  const scratch = new Scratch();
  return withIdleServer(async (url) => {
    const plugins = seededPicks(cases, seed).map((pick, index) => ({
      name: `p${index}`,
      files: pluginFiles(pick, `p${index}`, url),
    }));
    for (const { name, files } of plugins)
      for (const [file, text] of Object.entries(files)) scratch.write({ [`${name}/${file}`]: text });
    const args = plugins.flatMap(({ name }) => ['--plugin-dir', scratch.path(name)]);
    const listing = await withClaudeListing(scratch, (list) => list(), { args });
    return plugins.flatMap(({ name, files }) => {
      const { hooks } = loadInventory({ ...scratch.places, project: scratch.path(name) });
      const loaded = hooks.filter(({ inactivity }) => !inactivity?.endsWith('dropped'));
      // The host lists a handler whose type does not suit its event, and skips it later.
      const isCommand = ({ type }: { type?: string }) => type === 'command';
      const listed = listing.hooks.filter(({ pluginName }) => pluginName?.split('@')[0] === name);
      return disagreement(
        Object.entries(files).flat().join(' '),
        asSet(loaded.filter(isCommand).map(ourRow)),
        asSet(listed.filter(isCommand).map(claudeRow)),
      );
    });
  });
}
