import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { Agent, linkPackages, openFindings, reported, serviceProcesses } from '../../support/checks';
import { Scratch } from '../../support/scratch';

const TSCONFIG = {
  compilerOptions: { strict: true, noUnusedLocals: true, lib: ['es5'], types: [], module: 'preserve' },
};
const OLD_ERROR = 'export const count: number = "none";\n';
const TYPED_LINT = `import ts from 'typescript-eslint';
export default [ts.configs.base, {
  files: ['**/*.ts'],
  languageOptions: { parserOptions: { projectService: true } },
  rules: { 'no-debugger': 'warn', '@typescript-eslint/no-for-in-array': 'error' },
}];\n`;

describe('checks of TypeScript, in a monorepo', function () {
  this.timeout(120_000);
  let scratch: Scratch;
  let agent: Agent;

  before(() => {
    scratch = new Scratch();
    agent = new Agent(scratch);
  });
  after(() => scratch.remove());

  for (const version of [5, 6, 7] as const) {
    it(`uses a package's own TypeScript ${version}`, async () => {
      const at = (file: string) => `v${version}/${file}`;
      linkPackages(scratch, at(''), `typescript@${version}`);
      scratch.write({
        [at('tsconfig.json')]: TSCONFIG,
        [at('lib.ts')]: `${OLD_ERROR}export const f = (a: number) => a;\n`,
        [at('index.ts')]: `export * from './lib';\n`,
        [at('caller.ts')]: `import { f } from '.';\nf(1);\n`,
      });
      await agent.prompt();
      const edited = `const é = "😀", unused: string = 1;\r\n${OLD_ERROR}export const f = (a: string) => a + é;\n`;
      assert.deepEqual(reported(await agent.write(at('lib.ts'), edited)), [at('lib.ts:1:17 TS2322')]);

      const importer = `import { g } from './new/made';\ng(1);\n`;
      scratch.write({ [at('new/made.ts')]: 'export const g = (a: number) => a;\n' });
      assert.doesNotMatch(await agent.write(at('user.ts'), importer), /user\.ts/);
      scratch.write({ [at('new/made.ts')]: 'export const g = (a: number, b: number) => a + b;\n' });
      assert.doesNotMatch(await agent.write(at('user.ts'), importer.replace('1', '1, 2')), /user\.ts/);

      const expected = ['caller.ts:2:3 TS2345', 'lib.ts:1:17 TS2322', 'lib.ts:1:17 TS6133'].map(at);
      assert.deepEqual(reported(await agent.stop()).sort(), expected);
    });
  }

  it('follows a change through project references, entry points and aliases', async () => {
    const options = { ...TSCONFIG.compilerOptions, composite: true, outDir: 'dist', rootDir: 'src' };
    const taking = (type: string) => `export const f = (a: ${type}) => a;\n`;
    const changed = ['core/src/main.ts', 'core/src/text.ts', 'app/src/settings/index.ts'];
    const callers = { alias: '@config', entry: '@acme/engine', subpath: '@acme/engine/strings' };
    linkPackages(scratch, 'app', 'typescript@6');
    linkPackages(scratch, 'core', 'typescript@6');
    mkdirSync(scratch.path('app/node_modules/@acme'));
    symlinkSync(scratch.path('core'), scratch.path('app/node_modules/@acme/engine'));
    scratch.write({
      'core/package.json': {
        name: '@acme/engine',
        exports: { '.': { types: './dist/main.d.ts' }, './strings': './dist/text.js' },
      },
      'core/tsconfig.json': { compilerOptions: options },
      'app/tsconfig.json': {
        compilerOptions: { ...options, paths: { '@config': ['./src/settings/index.ts'] } },
        references: [{ path: '../core' }],
      },
    });
    for (const file of changed) scratch.write({ [file]: taking('number') });
    for (const [name, from] of Object.entries(callers)) {
      scratch.write({ [`app/src/${name}.ts`]: `import { f } from '${from}';\nf(1);\n` });
    }
    await agent.prompt();
    let told = '';
    for (const file of changed) told += `${await agent.write(file, taking('string'))}\n`;
    assert.deepEqual(
      [...new Set(reported(told + (await agent.stop())))].filter((finding) => finding.startsWith('app/')).sort(),
      Object.keys(callers).map((name) => `app/src/${name}.ts:2:3 TS2345`),
    );
  });

  it("takes in a change of a package's configs without starting its compiler again", async () => {
    const workers = () =>
      serviceProcesses(scratch).flatMap(({ pid, command }) => (command.includes('typescript-worker') ? pid : []));
    linkPackages(scratch, 'kept', 'typescript@6');
    const lax = { compilerOptions: { ...TSCONFIG.compilerOptions, strict: false } };
    scratch.write({ 'kept/tsconfig.json': lax, 'kept/package.json': { imports: { '#value': './one.ts' } } });
    scratch.write({ 'kept/one.ts': 'export default 1;\n', 'kept/text.ts': 'export default "";\n', 'kept/b.ts': '' });
    await agent.prompt();
    const text = `import value from '#value';\nexport const a: number = value;\nexport const b: number = null;\n`;
    assert.deepEqual(reported(await agent.write('kept/a.ts', text)), []);
    const before = workers();
    scratch.write({ 'kept/tsconfig.json': TSCONFIG, 'kept/package.json': { imports: { '#value': './text.ts' } } });
    await agent.prompt();
    assert.deepEqual(reported(await agent.write('kept/b.ts', text)), [
      'kept/b.ts:2:14 TS2322',
      'kept/b.ts:3:14 TS2322',
    ]);
    assert.deepEqual(
      workers().filter((pid) => !before.includes(pid)),
      [],
    );
  });

  it('runs ESLint with types that are never stale, errors first', async () => {
    linkPackages(scratch, 'linted', 'typescript@6', 'eslint', 'typescript-eslint');
    scratch.write({
      'linted/tsconfig.json': TSCONFIG,
      'linted/eslint.config.mjs': TYPED_LINT,
      'linted/data.ts': 'export const data = {};\n',
      'linted/a.ts': 'debugger;\n',
    });
    await agent.prompt();
    const loop = `import { data } from './data';\ndebugger;\nfor (const key in data) void key;\n`;
    assert.equal(await agent.write('linted/a.ts', loop), '');
    scratch.write({ 'linted/data.ts': 'export const data = [1];\n' });
    assert.deepEqual(reported(await agent.write('linted/b.ts', loop)), [
      'linted/b.ts:3:1 @typescript-eslint/no-for-in-array',
      'linted/b.ts:2:1 no-debugger',
    ]);
  });

  it("follows a change in a file that ESLint's config loads", async () => {
    linkPackages(scratch, 'shared', 'eslint');
    scratch.write({
      'shared/eslint.config.mjs': `import rules from './rules.mjs';\nexport default [{ rules }];\n`,
      'shared/rules.mjs': `export default { 'no-debugger': 'error' };\n`,
    });
    await agent.prompt();
    const text = 'debugger;\nvar a;\n';
    assert.deepEqual(reported(await agent.write('shared/a.js', text)), ['shared/a.js:1:1 no-debugger']);
    scratch.write({ 'shared/rules.mjs': `export default { 'no-var': 'error' };\n` });
    assert.deepEqual(reported(await agent.write('shared/b.js', text)), ['shared/b.js:2:1 no-var']);
  });

  for (const [tool, config, rule] of [
    ['biome', 'biome.json', 'lint/suspicious/noDebugger'],
    ['oxlint', '.oxlintrc.json', 'eslint(no-debugger)'],
  ] as const) {
    it(`runs ${tool} where a package uses it`, async () => {
      linkPackages(scratch, tool, `.bin/${tool}`);
      scratch.write({ [`${tool}/${config}`]: {}, [`${tool}/a.js`]: 'debugger;\n' });
      await agent.prompt();
      const told = await agent.write(`${tool}/a.js`, 'export const s = "é😀"; debugger;\n\ndebugger;\n');
      assert.deepEqual(reported(told), [`${tool}/a.js:1:25 ${rule}`]);
      assert.match(openFindings(scratch).at(-1)!.url!, /^https:.*no-debugger/);
      assert.deepEqual(readdirSync(scratch.path(tool)).sort(), [config, 'a.js', 'node_modules'].sort());
    });
  }
});
