import { parseMatcher } from '../../../hosts/matchers/matcher';
import { dropsIn, type Manifest } from '../../../src/manifests/manifest';
import { readManifest } from '../../../src/manifests/parse';
import { sourceAt } from '../../../src/manifests/sources/classify';
import { Scratch } from '../scratch';
import { listCodexFolders } from './codex-listing';
import { asSet, disagreement } from './compare';
import { goodHooks, mutated, saved, seededPicks, type Pick } from './mutations';

function inlineToml(value: any): string {
  if (Array.isArray(value)) return `[${value.map(inlineToml).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value ?? 0);
  return `{ ${Object.entries(value)
    .map(([key, inner]) => `"${key}" = ${inlineToml(inner)}`)
    .join(', ')} }`;
}

function caseOf(pick: Pick): { name: string; text: string } {
  const document = mutated(pick, { hooks: goodHooks(pick, 'codex', '') });
  if (pick([true, true, true, false])) return { name: 'hooks.json', text: saved(pick, document) };
  return { name: 'config.toml', text: `hooks = ${inlineToml(document.hooks ?? {})}\n` };
}

const rowOf = (event: string, command: string | undefined): string => `${event.toLowerCase()} ${command ?? 'mcp_tool'}`;

function predicted(manifest: Manifest) {
  const problemOf = dropsIn(manifest);
  const loaded = manifest.hooks.filter(
    (hook) => !problemOf(hook) && parseMatcher('codex', hook.event, hook.matcher).kind !== 'invalid',
  );
  return {
    dropped: manifest.dropped,
    hooks: asSet(loaded.map(({ event, type, command }) => rowOf(event, type === 'command' ? command : undefined))),
  };
}

export const trusting = (folders: string[]): string =>
  folders.map((folder) => `[projects.${JSON.stringify(folder)}]\ntrust_level = "trusted"\n`).join('');

/** Mutated hooks.json and config.toml files against Codex's `hooks/list`, each in a project of its own. */
export async function compareCodexFiles(cases: number, seed: number): Promise<string[]> {
  const scratch = new Scratch();
  const projects = seededPicks(cases, seed).map((pick, index) => {
    const { name, text } = caseOf(pick);
    const file = scratch.path(`${index}/.codex/${name}`);
    scratch.write({ [file]: text });
    return { folder: scratch.path(String(index)), file, text };
  });
  const folders = projects.map(({ folder }) => folder);
  const listings = await listCodexFolders(scratch, folders, { config: trusting(folders) });
  return projects.flatMap(({ file, text }, index) => {
    const { hooks, warnings, errors } = listings[index]!;
    const dropped = errors.length > 0 || warnings.some((warning) => warning.startsWith('failed to parse'));
    const observed = { dropped, hooks: asSet(hooks.map(({ eventName, command }) => rowOf(eventName, command))) };
    return disagreement(text, predicted(readManifest(sourceAt(file, scratch.places)!)!), observed);
  });
}
