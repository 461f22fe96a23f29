import { readConfigFile } from '../../contract/config-file';
import { UserError } from '../../base/errors';
import { features } from '../../hooks-runtime/features/list';
import { editableConfig } from '../install/config-edit';
import { readForEdit, type FileChange } from '../manifests/edit/file-change';
import { setValue } from '../manifests/edit/json-edit';

/** The edit of a hookwright.json that switches a rule off. */
export function planSwitchOff(file: string, rule: string): { changes: FileChange[] } {
  const fault = readConfigFile(file, features).problems.find(({ kind, path }) => kind !== 'unknown' && path.length < 2);
  if (fault) throw new UserError(`${file}: ${fault.message} Nothing was changed.`);
  const before = readForEdit(file);
  return { changes: [{ file, before, after: setValue(editableConfig(before), ['rules', rule], 'off') }] };
}
