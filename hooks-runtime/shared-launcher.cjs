/* eslint-disable */
// Written by "hookwright install --runtime shared" (MIT). Commit this file.
// It starts Hookwright's runtime, which is kept outside the repository.
const fs = require('node:fs');
const path = require('node:path');

/** The project's own package comes first, so that its lockfile sets the version. */
function findRuntime() {
  const packaged = module.paths
    .map((folder) => path.join(folder, 'hookwright/dist/runtime/hookwright.cjs'))
    .find((file) => fs.existsSync(file));
  if (packaged) return packaged;

  const { CLAUDE_CONFIG_DIR, HOME, USERPROFILE } = process.env;
  const home = (process.platform === 'win32' ? USERPROFILE : HOME) || require('node:os').homedir();
  const config = CLAUDE_CONFIG_DIR || path.join(home, '.claude');
  const usersOwn = path.resolve(config, 'hookwright/hookwright.cjs');
  return fs.existsSync(usersOwn) ? usersOwn : undefined;
}

/** Speaks once, as a session starts, and never holds the agent up. */
function sayItIsMissing() {
  const event = JSON.parse(fs.readFileSync(0, 'utf8'));
  if (event.hook_event_name !== 'SessionStart' || event.source === 'compact') return;
  const message =
    "Hookwright is not installed, so this project's checks and guards are off. " +
    'Open the project in VS Code with the Hookwright extension, or run "hookwright install".';
  // Copilot, whose events have a timestamp, shows only a progress line.
  const progress = event.timestamp && { type: 'progress', message };
  console.log(JSON.stringify({ systemMessage: message, ...progress }));
}

const runtime = findRuntime();
if (runtime) {
  require(runtime);
} else {
  try {
    sayItIsMissing();
  } catch {
    // An event that cannot be read is no reason to fail.
  }
}
