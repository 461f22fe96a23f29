import { biome } from './adapters/biome';
import { eslint } from './adapters/eslint';
import { oxlint } from './adapters/oxlint';
import { pyright } from './adapters/pyright';
import { ruff } from './adapters/ruff';
import { typescript } from './adapters/typescript';
import type { Checker } from './checker';

export const checkers: readonly Checker[] = [ruff, pyright, typescript, eslint, biome, oxlint];
