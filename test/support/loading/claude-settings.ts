import { dropsIn, type Manifest } from '../../../src/manifests/manifest';
import { readManifest } from '../../../src/manifests/parse';
import { standardSource } from '../../../src/manifests/sources/standard';
import { Scratch } from '../scratch';
import { doctorComplaints, withClaudeListing } from './claude-listing';
import { asSet, claudeRow, disagreement, ourRow } from './compare';
import { withIdleServer } from './idle-server';
import { addSetting, goodHooks, mutated, saved, seededPicks, type Pick } from './mutations';

const SCOPES = ['user', 'project', 'local'] as const;

function settingsText(pick: Pick, url: string): string {
  const settings = mutated(pick, { hooks: goodHooks(pick, 'claude', url) });
  if (pick([true, false, false, false])) addSetting(pick, settings);
  return saved(pick, settings);
}

/** A skipped group stands for the handlers in it. */
const outermost = (paths: string[]): string[] =>
  asSet(paths.filter((path) => !paths.some((other) => path.startsWith(`${other}.`))));

function predicted(manifest: Manifest) {
  // The host loads a handler whose type does not suit its event, and skips it later.
  const problems = manifest.problems.filter(({ kind }) => kind !== 'unsupported-handler');
  const problemOf = dropsIn({ ...manifest, problems });
  const skipped = problems.filter(
    ({ kind, effect, path }) =>
      kind !== 'duplicate-key' && path[0] === 'hooks' && (effect === 'entry-dropped' || path.length === 2),
  );
  return {
    dropped: manifest.dropped,
    hooks: asSet(manifest.hooks.filter((hook) => !problemOf(hook)).map(ourRow)),
    skipped: manifest.dropped ? [] : outermost(skipped.map(({ path }) => path.join('.'))),
  };
}

/** Mutated settings files against Claude Code's listing (what loads) and its doctor (what is skipped), three at a time. */
export function compareClaudeSettings(cases: number, seed: number): Promise<string[]> {
  const scratch = new Scratch();
  const picks = seededPicks(cases, seed);
  const sources = SCOPES.map((scope) => standardSource(scratch.places, 'claude', scope));
  const write = (texts: string[]) =>
    sources.forEach(({ file }, index) => scratch.write({ [file]: texts[index] ?? '{}' }));

  return withIdleServer((url) =>
    withClaudeListing(scratch, async (list) => {
      const disagreements: string[] = [];
      while (picks.length > 0) {
        const texts = picks.splice(0, sources.length).map((pick) => settingsText(pick, url));
        write(texts);
        const [listing, complaints] = await Promise.all([list(), doctorComplaints(scratch)]);
        texts.forEach((text, index) => {
          const source = sources[index]!;
          const dropped = listing.errors?.some(({ file }) => file === source.file) ?? false;
          const paths = complaints.flatMap(
            (line) =>
              (line.startsWith(`${source.file} `) && /› (hooks[^:]*?)(?:(?<=hooks\.\d+)\.type)?:/.exec(line)?.[1]) ||
              [],
          );
          const hooks = listing.hooks.filter((row) => row.source === `${source.scope}Settings`).map(claudeRow);
          const observed = { dropped, hooks: asSet(hooks), skipped: dropped ? [] : outermost(paths) };
          disagreements.push(...disagreement(text, predicted(readManifest(source)!), observed));
        });
      }
      write([]);
      return disagreements;
    }),
  );
}
