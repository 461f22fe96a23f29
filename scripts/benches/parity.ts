// Two hosts' hooks, each with a script and a matcher of its own. One in five has drifted.
import assert from 'node:assert/strict';
import type { HostId } from '../../contract/places';
import { parseManifest } from '../../src/manifests/parse';
import { standardSource } from '../../src/manifests/sources/standard';
import { compareHosts } from '../../src/parity/compare';
import { planPort } from '../../src/parity/port';
import { Scratch } from '../../test/support/scratch';
import { interleavedMedians, ratio, type Bench } from '../support/measure';

const HOOKS = 100;

export const bench: Bench = async () => {
  const { places } = new Scratch({ git: true });
  const sourceOf = (host: HostId) => standardSource(places, host, 'project');
  /** The commands differ in each round, so that no reading of one is remembered. */
  const manifestOf = (host: HostId, count: number, round: number) => {
    const groups = Array.from({ length: count }, (_, index) => ({
      matcher: index % 2 ? `mcp__notes__tool${index}` : `mcp__server${index}__.*`,
      hooks: [
        {
          type: 'command',
          command: `sh hooks/hook-${index}.sh ${round}`,
          timeout: host === 'codex' && index % 5 === 0 ? 20 : 10,
        },
      ],
    }));
    return parseManifest(sourceOf(host), JSON.stringify({ hooks: { PreToolUse: groups } }));
  };
  const comparing = (count: number) => (round: number) => {
    const [comparison] = compareHosts([manifestOf('claude', count, round), manifestOf('codex', count, round)], places);
    assert.equal(comparison!.differences.length, count / 5);
  };
  const porting = (count: number) => (round: number) =>
    assert.equal(
      planPort([manifestOf('claude', count, -round)], 'claude', sourceOf('codex'), places).ported.length,
      count,
    );
  const ms = await interleavedMedians(
    { few: comparing(HOOKS), many: comparing(10 * HOOKS), portFew: porting(HOOKS), portMany: porting(10 * HOOKS) },
    { rounds: 7, warmUps: 2 },
  );
  return [
    { name: `comparing ${HOOKS} hooks a host`, value: ms.few, unit: 'ms' },
    ratio('comparing ten times the hooks', ms.many, ms.few, 12),
    { name: `porting ${HOOKS} hooks`, value: ms.portFew, unit: 'ms' },
    ratio('porting ten times the hooks', ms.portMany, ms.portFew, 12),
  ];
};
