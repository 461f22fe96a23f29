import { existsSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import which from 'which';
import { CACHE, TOOL_MODULES } from './paths';

const WINDOWS = process.platform === 'win32';

const fromNpm = (path: string) => () => join(TOOL_MODULES, path);
const onPath = (...names: string[]) => names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);

/** Programs that need each other share a folder in the cache. */
function fromCondaOrPath(name: string, folder = name) {
  const cached = join(CACHE, folder, 'bin', name);
  return () => (existsSync(cached) ? cached : onPath(name));
}

/** rustup's stand-ins look for a toolchain in the home folder, and a scratch home has none. */
const unlessRustup = (locate: () => string | null | undefined) => () => {
  const path = locate();
  return path && which.sync('rustup', { path: dirname(path), nothrow: true }) ? undefined : path;
};

// Not node_modules/.bin: there, basedpyright takes the name "pyright".
const LOCATORS = {
  node: () => process.execPath,
  git: () => onPath('git'),
  npm: () => onPath('npm'),
  claude: fromNpm(`@anthropic-ai/claude-code-${process.platform}-${process.arch}/claude${WINDOWS ? '.exe' : ''}`),
  'claude-oldest': fromNpm('claude-code-oldest/cli.js'),
  codex: fromNpm('@openai/codex/bin/codex.js'),
  gemini: fromNpm('@google/gemini-cli/bundle/gemini.js'),
  copilot: fromNpm(`@github/copilot-${process.platform}-${process.arch}/copilot${WINDOWS ? '.exe' : ''}`),
  pyright: fromNpm('pyright/index.js'),
  'pyright-langserver': fromNpm('pyright/langserver.index.js'),
  basedpyright: fromNpm('basedpyright/index.js'),
  'basedpyright-langserver': fromNpm('basedpyright/langserver.index.js'),
  tsc: fromNpm('typescript/bin/tsc'),
  eslint: fromNpm('eslint/bin/eslint.js'),
  biome: fromNpm('@biomejs/biome/bin/biome'),
  ruff: fromCondaOrPath('ruff'),
  mypy: fromCondaOrPath('mypy'),
  flake8: fromCondaOrPath('flake8', 'mypy'),
  go: fromCondaOrPath('go'),
  gopls: fromCondaOrPath('gopls', 'go'),
  cargo: unlessRustup(fromCondaOrPath('cargo', 'rust')),
  rustc: unlessRustup(fromCondaOrPath('rustc', 'rust')),
  'git-lfs': fromCondaOrPath('git-lfs'),
  shellcheck: fromCondaOrPath('shellcheck'),
  actionlint: fromCondaOrPath('actionlint'),
  pwsh: fromCondaOrPath('pwsh', 'powershell'),
  wine: () => onPath('wine'),
  wineserver: () => onPath('wineserver'),
  'windows-node': () => (WINDOWS ? process.execPath : join(CACHE, 'windows-node/node.exe')),
  'windows-bash': () =>
    WINDOWS ? 'C:\\Program Files\\Git\\bin\\bash.exe' : join(CACHE, 'windows-bash/Library/usr/bin/bash.exe'),
  'code-server': fromCondaOrPath('code-server'),
  chromium: () => process.env.HOOKWRIGHT_CHROMIUM ?? onPath('chromium', 'chromium-browser', 'google-chrome'),
};

export type Tool = keyof typeof LOCATORS;

export function findTool(tool: Tool): string | undefined {
  const path = LOCATORS[tool]();
  return path && existsSync(path) ? path : undefined;
}

export function toolPath(tool: Tool): string {
  const path = findTool(tool);
  if (!path) throw new Error(`${tool} is not installed. Run "npm test" once: it sets up what the tests need.`);
  return path;
}

/** Makes a tool callable by name from a folder on PATH. */
export function linkTool(tool: Tool, folder: string): void {
  const target = toolPath(tool);
  if (WINDOWS) {
    const interpreter = /\.(exe|cmd)$/i.test(target) ? '' : `"${process.execPath}" `;
    writeFileSync(join(folder, `${tool}.cmd`), `@${interpreter}"${target}" %*\r\n`);
  } else if (!existsSync(join(folder, tool))) {
    symlinkSync(target, join(folder, tool));
  }
}
