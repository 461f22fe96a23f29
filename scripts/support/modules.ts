import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { UserError } from '../../base/errors';
import { ROOT } from '../../test/support/paths';

/** The names that were asked for, or all of them. */
export function select<Name extends string>(known: readonly Name[], asked: readonly string[]): Name[] {
  const unknown = asked.find((name) => !known.includes(name as Name));
  if (unknown) throw new UserError(`There is no "${unknown}". Choose from: ${known.join(', ')}.`);
  return known.filter((name) => asked.length === 0 || asked.includes(name));
}

/** The modules in a folder of scripts/ that the command line names, or all of them. Subfolders hold their parts. */
export function selectedModules<Module>(folder: string): { name: string; load: () => Module }[] {
  const path = join(ROOT, 'scripts', folder);
  const names = readdirSync(path)
    .filter((file) => file.endsWith('.ts'))
    .map((file) => basename(file, '.ts'));
  return select(names.sort(), process.argv.slice(2)).map((name) => ({ name, load: () => require(join(path, name)) }));
}
