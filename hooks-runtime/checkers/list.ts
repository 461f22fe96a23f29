import type { CheckOptions } from './options';
import type { Places } from '../../contract/places';
import { biome } from './adapters/biome';
import { cargo } from './adapters/cargo';
import { commandChecker } from './adapters/command';
import { eslint } from './adapters/eslint';
import { flake8 } from './adapters/flake8';
import { go } from './adapters/go';
import { hooksChecker } from './adapters/hooks';
import { mypy } from './adapters/mypy';
import { otherCompilers } from './adapters/other-compilers';
import { oxlint } from './adapters/oxlint';
import { pyright } from './adapters/pyright';
import { ruff } from './adapters/ruff';
import { serverChecker } from './adapters/server';
import { shellcheck } from './adapters/shellcheck';
import { typescript } from './adapters/typescript';
import type { Checker } from './checker';

export interface CheckerSettings {
  options: CheckOptions;
  places: Places;
  env: NodeJS.ProcessEnv;
}

/** The built-in checkers that are not turned off, then the configured ones. Those replace a built-in one of their name. */
export function enabledCheckers({ options, places, env }: CheckerSettings): Checker[] {
  const configured = [
    ...options.commands.map((command) => commandChecker(command, places)),
    ...options.servers.map((server) => serverChecker(server, places)),
  ];
  const disabled = [...options.disable, ...configured.map(({ name }) => name.toLowerCase())];
  const python = env.CLAUDE_SKIP_PYTHON_VALIDATION === '1' ? [] : [ruff(options.pythonPreset), flake8, pyright, mypy];
  const scripts = [typescript, ...(disabled.includes('typescript') ? [] : otherCompilers), eslint, biome, oxlint];
  const builtIn = [...python, ...scripts, go, cargo, shellcheck, hooksChecker(places)];
  return [...builtIn.filter(({ name }) => !disabled.includes(name.toLowerCase())), ...configured];
}
