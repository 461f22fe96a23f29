import type { Rule } from '../rule';
import { allHooksDisabled } from './all-hooks-disabled';
import { byteOrderMark } from './byte-order-mark';
import { duplicateKey } from './duplicate-key';
import { foreignFile } from './foreign-file';
import { ignoredField } from './ignored-field';
import { invalidHandler } from './invalid-handler';
import { invalidSetting } from './invalid-setting';
import { invalidStructure } from './invalid-structure';
import { invalidSyntax } from './invalid-syntax';
import { misplacedHooks } from './misplaced-hooks';
import { misreadValue } from './misread-value';
import { missingHookFile } from './missing-hook-file';
import { misspelledEvent } from './misspelled-event';
import { needsNewerHost } from './needs-newer-host';
import { unknownEvent } from './unknown-event';
import { unreadFile } from './unread-file';
import { unreadableFile } from './unreadable-file';
import { unsupportedEvent } from './unsupported-event';
import { unsupportedHandler } from './unsupported-handler';

export const loadingRules: readonly Rule[] = [
  unreadableFile,
  foreignFile,
  invalidSyntax,
  misreadValue,
  byteOrderMark,
  invalidSetting,
  duplicateKey,
  misplacedHooks,
  unreadFile,
  missingHookFile,
  invalidStructure,
  misspelledEvent,
  unsupportedEvent,
  unknownEvent,
  invalidHandler,
  unsupportedHandler,
  needsNewerHost,
  ignoredField,
  allHooksDisabled,
];
