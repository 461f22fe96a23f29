import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { HOST_IDS } from '../../contract/places';
import { ROOT } from '../support/paths';

const sources = new Map(
  ['base', 'contract', 'hosts', 'hooks-runtime', 'src']
    .flatMap((top) => readdirSync(join(ROOT, top), { recursive: true }).map((path) => `${top}/${path}`))
    .filter((file) => file.endsWith('.ts'))
    .map((file) => [file.replaceAll('\\', '/'), readFileSync(join(ROOT, file), 'utf8')]),
);

const IDS = HOST_IDS.join('|');
const HOST_ID = new RegExp(
  [
    `(['"\`])(?:${IDS})\\1`,
    `\\bhosts/(?:${IDS})/`,
    `\\b(?:hosts|wires|[vV]ersions)\\??\\.(?:${IDS})\\b`,
    // As a key. A text's cursor goes by the same word as a host.
    `(?:^|[{,])\\s*(?!cursor)(?:${IDS}):`,
  ].join('|'),
);

/** The lines of code that name a host. Only `hosts/` may, and the list of the ids that stored formats hold. */
const hostIdsIn = (files: ReadonlyMap<string, string>) =>
  [...files]
    .filter(([file]) => !file.startsWith('hosts/'))
    .flatMap(([file, text]) =>
      text
        .split('\n')
        .filter((line) => HOST_ID.test(line) && !/^\s*(\/\/|\/?\*|export const HOST_IDS\b)/.test(line))
        .map((line) => `${file}: ${line.trim()}`),
    );

/** For each file or folder, those beside it that it imports, each with an import that does so. Types count too. */
function importsAmongSiblings(files: ReadonlyMap<string, string>) {
  const graph = new Map<string, Map<string, string>>();
  // A bundle's entry only gathers what is to be loaded late.
  for (const [file, text] of [...files].filter(([name]) => !/features\/[\w-]+\.bundle\.ts$/.test(name))) {
    for (const [, path] of text.matchAll(/(?:from |import\(|require\()'(\.[^']*)'/g)) {
      const target = `${posix.join(posix.dirname(file), path)}.ts`;
      const [ours, theirs] = [file.split('/'), target.split('/')];
      const depth = ours.findIndex((name, index) => name !== theirs[index]) + 1;
      const [from, to] = [ours, theirs].map((names) => names.slice(0, depth).join('/'));
      graph.set(from, (graph.get(from) ?? new Map()).set(to, `${file} imports ${target}`));
    }
  }
  return graph;
}

/** Each two folders that depend on each other, directly or by way of what lies beside them. */
function circlesIn(files: ReadonlyMap<string, string>) {
  const graph = importsAmongSiblings(files);
  const routesFrom = (start: string) => {
    const routes = new Map<string, string[]>([[start, []]]);
    for (const [reached, route] of routes)
      for (const [next, step] of graph.get(reached) ?? []) if (!routes.has(next)) routes.set(next, [...route, step]);
    return routes;
  };
  const folders = [...graph.keys()].filter((name) => !name.endsWith('.ts'));
  const routes = new Map(folders.map((folder) => [folder, routesFrom(folder)]));
  return folders.flatMap((one) =>
    folders.flatMap((other) => {
      const [there, back] = [routes.get(one)?.get(other), routes.get(other)?.get(one)];
      return one < other && there && back ? [[...there, ...back].join('; ')] : [];
    }),
  );
}

describe('boundaries', () => {
  it('finds no host id outside hosts/', () => {
    assert.ok(sources.size > 500);
    assert.deepEqual(hostIdsIn(sources), [], 'Ask the Host or Wire instead, and add to it what it lacks.');
  });

  it('finds no folders that import each other', () => {
    assert.deepEqual(circlesIn(sources), [], 'Move what both need into the lower folder.');
  });

  it('would notice a host id, however it is written', () => {
    const lines = [
      "if (host === 'codex') return;",
      'const { events } = hosts.claude;',
      "import { codex } from '../../hosts/codex/host';",
      'const names = { claude: 1 };',
    ];
    const files = (folder: string) => new Map([[`${folder}/a.ts`, [...lines, "// as 'codex' does"].join('\n')]]);
    assert.equal(hostIdsIn(files('src')).length, lines.length);
    assert.deepEqual(hostIdsIn(files('hosts')), []);
  });

  it('would notice a circle, also of types, of nested folders or by way of a file', () => {
    const circles = (imports: Record<string, string>) =>
      circlesIn(new Map(Object.entries(imports).map(([file, path]) => [file, `import type { A } from '${path}';`])));
    assert.equal(circles({ 'src/a/x.ts': '../b/y', 'src/b/deep/z.ts': '../../a/w' }).length, 1);
    assert.equal(circles({ 'src/a/x.ts': '../mid', 'src/mid.ts': './b/y', 'src/b/y.ts': '../a/x' }).length, 1);
    assert.deepEqual(circles({ 'src/list.ts': './a/x', 'src/a/x.ts': '../b/y', 'src/b/y.ts': '../type' }), []);
  });
});
