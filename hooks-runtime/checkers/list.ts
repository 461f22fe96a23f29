import type { CheckRequest } from '../../contract/findings-service';
import { biome } from './adapters/biome';
import { commandChecker } from './adapters/command';
import { eslint } from './adapters/eslint';
import { oxlint } from './adapters/oxlint';
import { pyright } from './adapters/pyright';
import { ruff } from './adapters/ruff';
import { typescript } from './adapters/typescript';
import type { Checker } from './checker';

export const checkers: readonly Checker[] = [ruff, pyright, typescript, eslint, biome, oxlint];

/** The built-in checkers that are not turned off, and those that the config adds. */
export function enabledCheckers({ options, places, env }: Pick<CheckRequest, 'options' | 'places' | 'env'>): Checker[] {
  const python = env.CLAUDE_SKIP_PYTHON_VALIDATION === '1' ? ['ruff', 'pyright'] : [];
  const disabled = [...options.disable, ...python];
  return [
    ...checkers.filter(({ name }) => !disabled.includes(name.toLowerCase())),
    ...options.commands.map((command) => commandChecker(command, places)),
  ];
}
