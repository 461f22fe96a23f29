import { placesOf } from '../../../contract/places';
import { pendingSettings, planApproval } from '../../install/approval';
import { planAndApply } from '../../manifests/edit/file-change';
import { printable } from '../../wording';
import type { Command } from '../command';
import { warnInSubfolder } from '../subfolder';

export const trustCommand: Command = {
  name: 'trust',
  summary: "Let a user install run this project's checkers, formatters and configured commands",
  options: {
    revoke: { type: 'boolean', help: 'Withdraw the approval' },
    'dry-run': { type: 'boolean', help: 'Show what would be approved and write nothing' },
  },
  async run(invocation) {
    const { cwd, env, flag } = invocation;
    warnInSubfolder(invocation);
    const places = placesOf(cwd, env);
    const settings = flag('revoke') ? undefined : pendingSettings(places);
    const dryRun = flag('dry-run');
    if (!dryRun) await planAndApply(() => planApproval(places, settings));
    const lines = settings
      ? [
          `${dryRun ? 'Would approve' : 'Approved'} ${cwd}:`,
          "  the project's own checkers and formatters, with their config",
          ...settings.map((setting) => `  ${setting}`),
          'A change to its configured commands needs approval again.',
        ]
      : [`${dryRun ? 'Would withdraw' : 'Withdrew'} the approval of ${cwd}.`];
    return {
      exitCode: 0,
      text: printable(lines.join('\n')),
      json: { project: cwd, trusted: settings !== undefined, settings: settings ?? [], dryRun },
    };
  },
};
