import { CONFIG_VERSION, readConfigFile } from '../../hooks-runtime/contract/config-file';
import { UserError } from '../../hooks-runtime/contract/errors';
import { features } from '../../hooks-runtime/features/list';
import { readForEdit, type FileChange } from '../manifests/edit/file-change';
import { setValue } from '../manifests/edit/json-edit';

/** The edit of a hookwright.json that switches a rule off. */
export function planSwitchOff(file: string, rule: string): { changes: FileChange[] } {
  const fault = readConfigFile(file, features).problems.find(({ kind, path }) => kind !== 'unknown' && path.length < 2);
  if (fault) throw new UserError(`${file}: ${fault.message} Nothing was changed.`);
  const before = readForEdit(file);
  const start =
    before !== undefined && /^\s*\{/m.test(before)
      ? before
      : `${before ?? ''}\n{\n  "version": ${CONFIG_VERSION}\n}\n`.trimStart();
  return { changes: [{ file, before, after: setValue(start, ['rules', rule], 'off') }] };
}
