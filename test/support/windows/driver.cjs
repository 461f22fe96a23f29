// Usage, under Wine: node driver.cjs FOLDER PROGRAM [ARGUMENT]...
// Node cannot use a Unix pipe there, so this gives the program Windows pipes, and talks to the test through files.
const { spawn } = require('node:child_process');
const { appendFileSync, readFileSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');

const [folder, program, ...args] = process.argv.slice(2);
const { cwd, env } = JSON.parse(readFileSync(join(folder, 'request.json'), 'utf8'));
// The one variable that a registered command sets.
const { ELECTRON_RUN_AS_NODE } = process.env;
const child = spawn(program, args, {
  cwd,
  env: { ...env, ELECTRON_RUN_AS_NODE },
  windowsHide: true,
  // cmd.exe has quoting rules of its own.
  windowsVerbatimArguments: /cmd\.exe$/i.test(program),
  timeout: 100_000,
});
child.stdin.on('error', () => {}).end(readFileSync(join(folder, 'stdin')));
for (const stream of ['stdout', 'stderr']) {
  writeFileSync(join(folder, stream), '');
  child[stream].on('data', (chunk) => appendFileSync(join(folder, stream), chunk));
}
child.on('error', (error) => appendFileSync(join(folder, 'stderr'), error.message));
child.on('close', (code) => process.exit(code ?? 255));
// Wine's desktop inherits the pipes of the first program that needs it, and keeps them open.
child.on('exit', (code) => setTimeout(() => process.exit(code ?? 255), 2000));
