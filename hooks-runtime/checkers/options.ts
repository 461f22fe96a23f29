// The options of the checks, and the environment that checkers get.
import type { Severity } from '../../contract/findings';

export interface CheckCommand {
  name: string;
  command: string[];
  files: string[];
  pattern?: string;
}

export interface CheckServer {
  name: string;
  command: string[];
  files: string[];
  /** Names of the files that mark the folder to start it in. */
  roots?: string[];
  languageId?: string;
  settings?: Record<string, unknown>;
  initializationOptions?: Record<string, unknown>;
}

/** Their names in lower case. */
export const BUILT_IN_CHECKERS = [
  'ruff',
  'pyright',
  'typescript',
  'eslint',
  'biome',
  'oxlint',
  'mypy',
  'flake8',
  'go',
  'cargo',
  'shellcheck',
  'hooks',
] as const;

export const PYTHON_PRESETS = ['faults', 'opinionated'] as const;
export type PythonPreset = (typeof PYTHON_PRESETS)[number];

export interface CheckOptions {
  feedback: 'context' | 'block';
  severities: Severity[];
  include: string[];
  exclude: string[];
  disable: string[];
  pythonPreset: PythonPreset;
  commands: CheckCommand[];
  servers: CheckServer[];
  environment: string[];
  maxFindings: number;
  budgetMs: number;
  warm: boolean;
  idleSeconds: number;
  memoryMb: number;
  timing: 'quiet' | 'immediate';
}

/** A list, since compiling it as a pattern would cost each hook more than half a millisecond. */
const ALLOWED_VARIABLES = [
  'PATH HOME USER LOGNAME LANG LC_ALL LC_CTYPE TMPDIR TMP TEMP ASDF_DATA_DIR MISE_DATA_DIR',
  'SYSTEMROOT COMSPEC PATHEXT USERPROFILE APPDATA LOCALAPPDATA PROGRAMFILES PROGRAMFILES(X86) PROGRAMDATA',
  'VIRTUAL_ENV CONDA_PREFIX PYTHONPATH MYPYPATH PYENV_ROOT PYENV_VERSION DJANGO_SETTINGS_MODULE',
  'NODE_PATH VOLTA_HOME ESLINT_USE_FLAT_CONFIG DENO_DIR',
  'GOPATH GOROOT GOBIN GOCACHE GOMODCACHE GOFLAGS GOWORK GOENV GOOS GOARCH GOTOOLCHAIN GOEXPERIMENT CGO_ENABLED',
  'CARGO_HOME CARGO_BUILD_TARGET RUSTUP_HOME RUSTUP_TOOLCHAIN RUSTC RUSTC_WRAPPER RUSTFLAGS',
  'CC CXX CFLAGS CXXFLAGS CPPFLAGS LDFLAGS PKG_CONFIG_PATH SDKROOT DEVELOPER_DIR LD_LIBRARY_PATH DYLD_LIBRARY_PATH',
  'SHELLCHECK_OPTS JAVA_HOME DOTNET_ROOT GEM_HOME GEM_PATH',
  'CHECK_RUFF CHECK_PYRIGHT CLAUDE_SKIP_PYTHON_VALIDATION',
].flatMap((names) => names.split(' '));

const isAllowed = (name: string): boolean =>
  ALLOWED_VARIABLES.includes(name) ||
  (name.startsWith('XDG_') && name.endsWith('_HOME')) ||
  (name.startsWith('CGO_') && name.endsWith('FLAGS'));

/** A hook inherits the agent's API key, which neither the service nor a checker may see. */
export function serviceEnvironment(env: NodeJS.ProcessEnv, { environment }: CheckOptions): NodeJS.ProcessEnv {
  return Object.fromEntries(
    Object.entries(env).filter(([name]) => isAllowed(name.toUpperCase()) || environment.includes(name)),
  );
}

/** The options that say what to run, as `hookCommandsFile` holds them. */
export const configuredPrograms = ({ commands, servers, environment }: CheckOptions): string =>
  JSON.stringify([...commands, ...servers, ...environment]);
