import Mocha from 'mocha';
import { homedir } from 'node:os';
import { join } from 'node:path';

/** Leaves mocha's JSON report in the scratch home, where extension-host.test.ts reads it. */
export async function run(): Promise<void> {
  const mocha = new Mocha({
    timeout: 90_000,
    bail: true,
    reporter: 'json',
    reporterOptions: { output: join(homedir(), 'report.json') },
  });
  // Defines `describe` and `it` for a suite that is bundled, not loaded from a file.
  mocha.suite.emit('pre-require', globalThis, __filename, mocha);
  await import('./suite');
  await new Promise((done) => mocha.run(done));
}
