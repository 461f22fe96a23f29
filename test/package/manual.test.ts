import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { contributes } from '../../package.json';
import { allCommands } from '../../src/cli/command-list';
import { optionsOf } from '../../src/cli/help';
import { ROOT } from '../support/paths';

const filesOf = (ending: string) =>
  readdirSync(join(ROOT, 'docs'), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith(ending))
    .map((name) => `docs/${name.replaceAll(sep, '/')}`);
const docs = filesOf('.md');
const read = (page: string) => readFileSync(join(ROOT, page), 'utf8');

/** Asserts that the manual has such passages, and that each is right. */
function assertEvery(pattern: RegExp, isRight: (groups: string[], page: string) => boolean): void {
  const found = ['README.md', 'CHANGELOG.md', ...docs].flatMap((page) =>
    [...read(page).matchAll(pattern)].map(([whole, ...groups]) => ({ page, whole, groups })),
  );
  assert.ok(found.length > 0);
  assert.deepEqual(
    found.filter(({ groups, page }) => !isRight(groups, page)).map(({ page, whole }) => `${page}: ${whole}`),
    [],
  );
}

const anchorsIn = (page: string) =>
  [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title!
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

describe('the manual', () => {
  it("has every page in the README's table", () =>
    assert.deepEqual(
      docs.filter((page) => !read('README.md').includes(`(${page})`)),
      [],
    ));

  it('shows every picture that it ships', () =>
    assert.deepEqual(
      filesOf('.png').filter((picture) => !docs.some((page) => read(page).includes(`pictures/${basename(picture)})`))),
      [],
    ));

  it('links only to files and headings that exist', () =>
    assertEvery(/\]\((?!https?:)([^)#\s]*)(?:#([^)]+))?\)/g, ([path, anchor], page) => {
      const target = path ? join(dirname(page), path) : page;
      return existsSync(join(ROOT, target)) && (!anchor || anchorsIn(target).includes(anchor));
    }));

  it('names only commands and options that the command line has', async () => {
    const commands = await allCommands();
    assertEvery(/(?:^|`|-- )hookwright ([a-z]+)([^`#\n]*)/gm, ([name, rest]) => {
      const command = commands.find((candidate) => candidate.name === name);
      const options = [...rest!.matchAll(/ --([a-z-]+)/g)].map(([, option]) => option!);
      return command !== undefined && options.every((option) => option in optionsOf(command));
    });
  });

  it('names only commands that the palette has', () =>
    assertEvery(
      /\*\*Hookwright: ([^*]+)\*\*/g,
      ([name]) =>
        contributes.commands.some(({ title }) => title.replace(/…$/, '') === name) ||
        contributes.views.hookwright.some((view) => name === `Focus on ${view.name} View`),
    ));
});
