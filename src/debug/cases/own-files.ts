// The files that a case brings, and the folder in which it then runs.
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { checkoutRoot } from '../../../base/checkout';
import { errorCode, errorMessage, UserError } from '../../../base/errors';
import { asText, isRecord } from '../../../base/json';
import { existsInside, isInside, slashedRelative } from '../../../base/paths';
import { MEGABYTE, readText } from '../../../base/text-file';
import type { JsonObject } from '../../../hosts/answer/stdout';
import type { Inventory } from '../../manifests/inventory';
import { suppliedBy } from '../../review/subjects';
import type { TestCase } from './case-file';

type Files = NonNullable<TestCase['files']>;

/** Installed packages, which are linked and not copied. */
const DEPENDENCIES = ['node_modules', '.venv'];

/** The project's file that a tool call is about. */
export function fileNamedBy({ tool_input: input }: JsonObject, project: string): string | undefined {
  const file = isRecord(input) && asText(input.file_path);
  return file && existsInside(project, resolve(project, file)) ? resolve(project, file) : undefined;
}

export function readOwnFiles(files: readonly string[], project: string): Files {
  const entries = files.map((file) => {
    if (statSync(file, { throwIfNoEntry: false })?.isDirectory())
      throw new UserError(`${file} is a folder. Name each file that the case should bring.`);
    const text = existsInside(project, file) ? readText(file, MEGABYTE) : undefined;
    if (text === undefined) throw new UserError(`${file} is no file of the project, so a case cannot bring it.`);
    return [slashedRelative(project, file), text] as const;
  });
  return Object.fromEntries(entries);
}

function write(folder: string, files: Files): void {
  for (const [name, text] of Object.entries(files)) {
    const file = resolve(folder, name);
    if (file === folder || !isInside(folder, file))
      throw new UserError(`"${name}" in "files" is not a path inside the project. Correct it in the case.`);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
}

/** What is copied of the project: the hooks' scripts, what those load, and all that a `hooks` folder holds beside them. */
function codeOf(inventory: Inventory): Set<string> {
  const { project } = inventory.places;
  const scripts = suppliedBy(inventory, '').hooks.flatMap((hook) => hook.scripts);
  const paths = scripts.map((file) => (basename(dirname(file)) === 'hooks' ? dirname(file) : file));
  // It says what kind of module a .js file is.
  return new Set(
    [...paths, join(project, 'package.json')].filter((path) => path !== project && existsInside(project, path)),
  );
}

function furnish(folder: string, files: Files, inventory: Inventory): void {
  const { project } = inventory.places;
  for (const path of codeOf(inventory))
    cpSync(path, join(folder, relative(project, path)), { recursive: true, dereference: true });
  write(folder, files);
  // Last, so that no file is written through a link.
  for (const name of DEPENDENCIES.filter((one) => existsSync(join(project, one)) && !existsSync(join(folder, one))))
    symlinkSync(join(project, name), join(folder, name), 'junction');
  // An empty repository, for commands that find their script through git.
  if (checkoutRoot(project))
    write(folder, { '.git/HEAD': 'ref: refs/heads/main\n', '.git/objects/.keep': '', '.git/refs/.keep': '' });
}

/** Does some work on a temporary project, which holds the case's files and the code of the inventory's hooks. */
export async function withOwnFiles<Result>(
  files: Files,
  inventory: Inventory,
  work: (staged: Inventory) => Promise<Result>,
): Promise<Result> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'hookwright-case-')));
  try {
    furnish(folder, files, inventory);
    return await work({ ...inventory, places: { ...inventory.places, project: folder } });
  } catch (error) {
    if (!errorCode(error)) throw error;
    throw new UserError(
      `The case's files could not be laid out (${errorMessage(error)}). Correct "files" in the case.`,
    );
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
