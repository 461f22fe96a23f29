// Rewrites the table of settings whose wrong type makes Claude Code drop a whole file. Run it after raising the pinned
// host: `npx tsx scripts/settings-table/main.ts`. The SDK's types say where to look; the real host gives each verdict.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withClaudeListing } from '../../test/support/loading/claude-listing';
import { ROOT } from '../../test/support/paths';
import { Scratch } from '../../test/support/scratch';
import { runScript } from '../support/script';
import { probe } from './probe';
import { readSdkTypes } from '../../test/support/loading/sdk-types';

const TABLE = 'hosts/claude/setting-shapes.json';

runScript(async () => {
  const declared = readSdkTypes()('Settings');
  if (declared.type !== 'object') throw new Error('The SDK no longer publishes a Settings type.');
  const { hooks: _hooks, ...settings } = declared.fields ?? {};
  const rows: string[] = [];
  const scratch = new Scratch();
  await withClaudeListing(scratch, async (list) => {
    for (const [key, shape] of Object.entries(settings)) {
      const found = await probe(shape, async (value) => {
        scratch.write({ '.claude/settings.json': { [key]: value } });
        return !(await list()).errors?.length;
      });
      if (found.type !== 'any') rows.push(`  ${JSON.stringify(key)}: ${JSON.stringify(found)}`);
    }
  });
  writeFileSync(join(ROOT, TABLE), `{\n${rows.join(',\n')}\n}\n`);
  console.log(`${TABLE}: ${rows.length} of ${Object.keys(settings).length} settings can cost the file.`);
  return true;
});
