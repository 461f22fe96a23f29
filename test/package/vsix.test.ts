import assert from 'node:assert/strict';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { readZip } from '@vscode/vsce/out/zip';
import { packaged } from '../support/built';
import { ROOT } from '../support/paths';

describe('the .vsix', () => {
  let files: Map<string, Buffer>;
  // readZip gives every name in lower case.
  const textOf = (path: string) => files.get(join('extension', path).toLowerCase())?.toString();
  before(async () => (files = await readZip(packaged(), () => true)));

  it('is under 2.5 MB', () => assert.ok(statSync(packaged()).size < 2_500_000));

  it('holds every file that its manifest names', () => {
    const named = [...textOf('package.json')!.matchAll(/"(?:\.\/)?((?:dist|media|schemas|syntaxes)\/[^"]+)"/g)];
    assert.ok(named.some(([, path]) => path === 'media/icon.png'));
    assert.deepEqual(
      named.map(([, path]) => path!).filter((path) => textOf(path) === undefined),
      [],
    );
  });

  it('holds the runtime and the manual, and no sources', () => {
    assert.ok(textOf('dist/runtime/hookwright.cjs'));
    assert.match(textOf('changelog.md')!, /^## 0\.2\.0$/m);
    assert.equal(textOf('docs/rules.md'), readFileSync(join(ROOT, 'docs/rules.md'), 'utf8'));
    assert.deepEqual(
      [...files.keys()].filter((name) => /\.(ts|map)$|node_modules|\.cache/.test(name)),
      [],
    );
  });

  it('has a page with no image or link that the editor would leave broken', () => {
    assert.match(textOf('readme.md')!, /docs\/install\.md/);
    assert.doesNotMatch(textOf('readme.md')!, /\]\((?!https:|#)/);
  });

  it('gives the licences of what it bundles, and of nothing else', () => {
    const notices = textOf('dist/THIRD-PARTY-NOTICES.txt')!;
    for (const name of ['zod', 'jsonc-parser', 'unbash', '@vscode/codicons'])
      assert.match(notices, new RegExp(`^${name} \\d`, 'm'));
    assert.doesNotMatch(notices, /^(mocha|playwright-core) \d/m);
  });
});
