// Writes every file that is derived from the code. With --check it only reports the stale ones.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { format, resolveConfig } from 'prettier';

/** What each module in generators/ exports as `generate`: file contents by path from the project's root. */
export type Generator = () => Record<string, string> | Promise<Record<string, string>>;

const root = join(__dirname, '..');

async function main(): Promise<void> {
  // The other generators import the lists of hosts.
  for (const module of new Set(['host-lists.ts', ...readdirSync(join(__dirname, 'generators'))])) {
    const { generate }: { generate: Generator } = require(`./generators/${module}`);
    for (const [name, draft] of Object.entries(await generate())) {
      const filepath = join(root, name);
      const text = await format(draft, { ...(await resolveConfig(filepath)), filepath });
      if (existsSync(filepath) && readFileSync(filepath, 'utf8') === text) continue;
      if (process.argv.includes('--check')) {
        console.error(`${name} is out of date. Run "npm run generate".`);
        process.exitCode = 1;
      } else {
        mkdirSync(dirname(filepath), { recursive: true });
        writeFileSync(filepath, text);
      }
    }
  }
}

void main();
