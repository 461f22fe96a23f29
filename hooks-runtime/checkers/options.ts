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

const ALLOWED_VARIABLES = new RegExp(
  `^(${[
    'PATH|HOME|USER|LOGNAME|LANG|LC_(ALL|CTYPE)|TMPDIR|TE?MP|XDG_\\w+_HOME|(ASDF|MISE)_DATA_DIR',
    'SYSTEMROOT|COMSPEC|PATHEXT|USERPROFILE|(LOCAL)?APPDATA|PROGRAMFILES(\\(X86\\))?|PROGRAMDATA',
    'VIRTUAL_ENV|CONDA_PREFIX|(PYTHON|MYPY)PATH|PYENV_(ROOT|VERSION)|DJANGO_SETTINGS_MODULE',
    'NODE_PATH|VOLTA_HOME|ESLINT_USE_FLAT_CONFIG|DENO_DIR',
    'GO(PATH|ROOT|BIN|CACHE|MODCACHE|FLAGS|WORK|ENV|OS|ARCH|TOOLCHAIN|EXPERIMENT)|CGO_(ENABLED|\\w+FLAGS)',
    'CARGO_(HOME|BUILD_TARGET)|RUSTUP_(HOME|TOOLCHAIN)|RUST(C|C_WRAPPER|FLAGS)',
    'CC|CXX|(C|CXX|CPP|LD)FLAGS|PKG_CONFIG_PATH|SDKROOT|DEVELOPER_DIR|(DY)?LD_LIBRARY_PATH',
    'SHELLCHECK_OPTS|JAVA_HOME|DOTNET_ROOT|GEM_(HOME|PATH)',
    'CHECK_(RUFF|PYRIGHT)|CLAUDE_SKIP_PYTHON_VALIDATION',
  ].join('|')})$`,
  'i',
);

/** A hook inherits the agent's API key, which neither the service nor a checker may see. */
export function serviceEnvironment(env: NodeJS.ProcessEnv, { environment }: CheckOptions): NodeJS.ProcessEnv {
  return Object.fromEntries(
    Object.entries(env).filter(([name]) => ALLOWED_VARIABLES.test(name) || environment.includes(name)),
  );
}

/** The options that say what to run, as `hookCommandsFile` holds them. */
export const configuredPrograms = ({ commands, servers, environment }: CheckOptions): string =>
  JSON.stringify([...commands, ...servers, ...environment]);
