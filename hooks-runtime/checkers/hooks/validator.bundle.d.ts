// The build makes this bundle from `src/rules/validator.ts`.
import type { Validate } from '../../../contract/validator';

export const validate: Validate;
