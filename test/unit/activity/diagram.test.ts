import fc from 'fast-check';
import assert from 'node:assert/strict';
import { bottom, right } from '../../../src/activity/diagram/geometry';
import { layOut } from '../../../src/activity/diagram/layout';
import { toMermaid } from '../../../src/activity/diagram/mermaid';
import { hosts } from '../../../hosts/hosts';
import type { HostId } from '../../../contract/places';
import { momentOf } from '../../../hosts/wire';
import { wires } from '../../../hosts/wires';

const overlap = (a, b) => a.x < right(b) && b.x < right(a) && a.y < bottom(b) && b.y < bottom(a);
const drawn = (host: HostId, names: string[], hooked: string[], all = false) =>
  layOut(
    names.map((name) => ({
      name,
      moment: hosts[host].porting?.variants?.[name]?.of ?? momentOf(wires[host].events, name),
      tool: hosts[host].porting?.variants?.[name]?.tool,
      hasHooks: hooked.includes(name),
      wanted: all || hooked.includes(name),
    })),
  );

describe('lifecycle diagram', () => {
  for (const host of Object.values(hosts)) {
    const names = host.events.map(({ name }) => name);

    it(`has one place for each event of ${host.name}`, () => {
      const boxes = drawn(host.id, names, [], true).boxes.filter(({ kind }) => kind !== 'step');
      assert.deepEqual(boxes.map(({ id }) => id).sort(), names.toSorted());
    });

    it(`shows every hooked event of ${host.name}, clear of other boxes and of edges`, () => {
      const property = fc.property(fc.subarray(names), fc.boolean(), (hooked, all) => {
        const { boxes, edges, width, height } = drawn(host.id, names, hooked, all);
        for (const name of hooked)
          assert.ok(
            boxes.some(({ id }) => id === name),
            name,
          );
        const runs = edges.flatMap(({ points }) =>
          points.slice(1).map(([x, y], index) => {
            const [fromX, fromY] = points[index];
            return {
              x: Math.min(x, fromX),
              y: Math.min(y, fromY),
              width: Math.abs(x - fromX),
              height: Math.abs(y - fromY),
            };
          }),
        );
        for (const box of boxes) {
          assert.ok(right(box) <= width && bottom(box) <= height, box.id);
          assert.ok(![...boxes, ...runs].some((other) => other !== box && overlap(box, other)), box.id);
        }
      });
      fc.assert(property, { seed: 5, numRuns: 100 });
    });
  }

  it("keeps a hook's name as text in Mermaid", () => {
    const mermaid = toMermaid(drawn('claude', ['Stop'], ['Stop']), () => ['a"]\n<b>']);
    assert.ok(mermaid.includes('Stop["Stop<br/>a#34;#93; #60;b#62;"]'), mermaid);
  });
});
