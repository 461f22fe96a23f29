import type { Rule } from '../rule';
import { configSyntax } from './config-syntax';
import { invalidConfig } from './invalid-config';
import { misplacedConfig } from './misplaced-config';
import { registrationDrift } from './registration-drift';
import { runtimeMissing } from './runtime-missing';
import { unknownConfigKey } from './unknown-config-key';

export const hookwrightRules: readonly Rule[] = [
  misplacedConfig,
  configSyntax,
  invalidConfig,
  unknownConfigKey,
  runtimeMissing,
  registrationDrift,
];
