import { asText } from '../../../base/json';
import { ON_WINDOWS } from '../../../hosts/behaviour/running';
import { handlerFieldOf, hosts, layoutOf } from '../../../hosts/hosts';
import type { HookEntry } from '../../manifests/manifest';

/** A command of a handler that PowerShell reads. */
export interface PowerShellLine {
  field: string;
  text: string;
  /** No POSIX shell gets it, on any system, or none could make sense of it. */
  isOnlyPowerShell: boolean;
}

export const POWERSHELL_MARKS = /\$env:|\$LASTEXITCODE|^\s*& |\b(?:Write|Get|Set|Test|Start|Invoke)-[A-Z]/;

export function powerShellLines({ type, args, fields, source, commandField }: HookEntry): PowerShellLine[] {
  if (type !== 'command' || args) return [];
  const line = (field: string, isOnlyPowerShell: (text: string) => boolean): PowerShellLine[] => {
    const text = asText(fields[field]);
    return text?.trim() ? [{ field, text, isOnlyPowerShell: isOnlyPowerShell(text) }] : [];
  };
  const isChosen = fields.shell === 'powershell' && handlerFieldOf(source.host, 'shell');
  const own = (isChosen ? [commandField] : (layoutOf(source).handler.powershell ?? [])).flatMap((field) =>
    line(field, () => true),
  );
  const isDefault = ON_WINDOWS && own.length === 0 && hosts[source.host].running.windowsShell === 'powershell';
  return isDefault ? line('command', (text) => POWERSHELL_MARKS.test(text) || /\w\\\w/.test(text)) : own;
}
