import { readArguments } from '../../../../base/shell/arguments';
import type { ShellCommand } from '../../../../base/shell/types';
import type { Disk } from '../disk';
import { deny, type GuardDecision } from '../verdict';
import { isOutside } from './deletion';

const DISK_DEVICE = /^(of=)?\/dev\/(sd|hd|vd|xvd|nvme|mmcblk|r?disk|mapper\/)/;
const INSTEAD = 'If it is really needed, ask the user to run it.';

/** Overwriting a disk, and changing the owner or mode of a whole tree outside the project. */
export function systemVerdict(
  { name = '', args, redirects, cwd }: ShellCommand,
  disk: Disk,
): GuardDecision | undefined {
  const written = [
    ...redirects.filter(({ kind }) => kind === 'write').map(({ target }) => target),
    ...(/^(dd|tee|shred|wipefs|blkdiscard|mkfs(\.\w+)?|mkswap)$/.test(name) ? args : []),
  ];
  const device = written.find(({ approximate }) => DISK_DEVICE.test(approximate));
  if (device)
    return deny('system-damage', `This would overwrite the disk ${device.approximate.replace('of=', '')}.`, INSTEAD);

  if (!/^ch(mod|own|grp)$/.test(name)) return undefined;
  const parsed = readArguments(args);
  const stray = (parsed.has('-R', '--recursive') ? parsed.operands.slice(1) : [])
    .flatMap((word) => disk.targetsOf({ path: word.approximate, cwd, kind: 'write' }))
    .find((target) => isOutside(target.real, target, disk));
  return (
    stray &&
    deny('system-damage', `This would run ${name} on all of ${disk.show(stray.real)}, outside the project.`, INSTEAD)
  );
}
