import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseManifest } from '../../src/manifests/parse';
import { manifestsIn } from '../../src/manifests/sources/folder';
import { standardSource } from '../../src/manifests/sources/standard';
import { compareHosts } from '../../src/parity/compare';
import { planPort } from '../../src/parity/port';
import { CORPUS } from '../support/paths';
import { Scratch } from '../support/scratch';

const read = (kind: string, name: string) => readFileSync(join(CORPUS, kind, name), 'utf8');

describe('parity, on public hook files', () => {
  it("shows only the real differences of boxlite's two manifests", () => {
    const scratch = new Scratch({
      files: {
        '.claude-plugin/plugin.json': { name: 'tooling' },
        '.codex-plugin/plugin.json': { name: 'tooling', hooks: './hooks/codex-hooks.json' },
        'hooks/hooks.json': read('plugin', 'boxlite-ai__agent-tooling.json'),
        'hooks/codex-hooks.json': read('codex', 'boxlite-ai__agent-tooling.json'),
      },
    });
    const [comparison] = compareHosts(manifestsIn(scratch.project, scratch.places), scratch.places);
    assert.equal(comparison!.alike, 6);
    assert.deepEqual(
      comparison!.differences.map(({ kind, hook, label }) => `${kind} ${hook.event}: ${label}`),
      [
        'known SubagentStart: async for asyncRewake',
        'gap PreToolUse: Codex has no AskUserQuestion tool',
        'gap PostToolUse: Codex has no AskUserQuestion tool',
        'known StopFailure: Codex has no StopFailure event',
        'known StopFailure: Codex has no StopFailure event',
      ],
    );
  });

  for (const [kind, from, to] of [
    ['settings', 'claude', 'codex'],
    ['codex', 'codex', 'claude'],
  ] as const) {
    it(`ports every ${kind} file to one that ${to} loads, with no drift and no hook left to port`, () => {
      const { places } = new Scratch({ git: true });
      const target = standardSource(places, to, 'project');
      let ported = 0;
      for (const name of readdirSync(join(CORPUS, kind))) {
        const source = parseManifest(standardSource(places, from, 'project'), read(kind, name));
        const plan = planPort([source], from, target, places);
        const written = parseManifest(target, plan.changes[0]?.after ?? '{}');
        assert.deepEqual(
          written.problems.map(({ cause }) => cause),
          [],
          name,
        );
        const differences = compareHosts([source, written], places).flatMap((each) => each.differences);
        const drift = source.dropped ? [] : differences.filter(({ kind }) => kind === 'drift');
        assert.deepEqual(
          drift.map(({ message }) => message),
          [],
          name,
        );
        const again = planPort(
          [source, { ...written, source: { ...target, file: `${target.file}.copy` } }],
          from,
          target,
          places,
        );
        assert.deepEqual(
          again.ported.map(({ hook }) => hook.command),
          [],
          name,
        );
        ported += plan.ported.length;
      }
      assert.ok(ported > 50);
    });
  }
});
