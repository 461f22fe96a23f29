// TypeScript that `tsc` cannot check. Saying so is better than its false errors, and better than silence.
import { dirname } from 'node:path';
import { UserError } from '../../../base/errors';
import { isInside } from '../../../base/paths';
import type { Checker } from '../checker';
import { readableSource, SCRIPT_FILES } from '../source-text';
import { nearestFile } from '../project/project-tools';
import { withRemedy } from '../../../contract/skip-reason';
import { CONFIG_NAMES } from '../typescript/configs';

const DENO_SIGNS = /^#!.*\bdeno\b|\b(from|import) *["'](npm:|jsr:|https?:\/\/)|\bDeno\.serve\(/;

/** A deno.json beside a tsconfig.json only publishes the package. */
export function isDeno(file: string, project: string): boolean {
  const deno = nearestFile(file, project, ['deno.json', 'deno.jsonc', 'deno.lock']);
  const config = nearestFile(file, project, CONFIG_NAMES);
  if (deno && !(config && isInside(dirname(deno), config))) return true;
  const text = readableSource(file) ?? '';
  // Under a config, a library for several runtimes may have declared the name.
  return DENO_SIGNS.test(text) || (!config && /\bDeno\.\w/.test(text));
}

const notBuiltIn = (what: string, command: string): UserError =>
  new UserError(withRemedy(`${what} not checked.`, `add \`${command}\` to checks.commands.`));

function components(name: string, extension: string, command: string): Checker {
  const imported = new RegExp(`\\.${extension}["']`);
  return {
    name,
    reads: (file) => file.endsWith(`.${extension}`) || SCRIPT_FILES.test(file),
    locate(file, { project }) {
      const isConcerned = !SCRIPT_FILES.test(file) || imported.test(readableSource(file) ?? '');
      if (!isConcerned || !nearestFile(file, project, CONFIG_NAMES)) return undefined;
      throw notBuiltIn(`types in and from .${extension} files are`, command);
    },
  };
}

export const otherCompilers: Checker[] = [
  components('vue-tsc', 'vue', 'vue-tsc --noEmit'),
  components('svelte-check', 'svelte', 'svelte-check'),
  {
    name: 'Deno',
    reads: (file) => /\.[cm]?tsx?$/.test(file),
    locate(file, { project }) {
      if (isDeno(file, project)) throw notBuiltIn('its files are', 'deno check');
      return undefined;
    },
  },
];
