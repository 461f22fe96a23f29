import { UserError } from '../../../base/errors';
import { placesOf } from '../../../contract/places';
import { hookName } from '../../manifests/hook-name';
import { resumeNotes } from '../../pause/notes';
import { pausesIn, planResume, type Pauses } from '../../pause/pauses';
import { selectHooks } from '../../manifests/select-hooks';
import { planAndApply } from '../../manifests/edit/file-change';
import { loadInventory, type Inventory } from '../../manifests/inventory';
import { displayPath } from '../../../base/paths';
import { printable } from '../../wording';
import { UsageError, type Command } from '../command';
import { entryJson } from '../hook-json';
import { warnInSubfolder } from '../subfolder';

function pausesMeant(inventory: Inventory, words: readonly string[], onlyExpired: boolean): Pauses {
  const pauses = pausesIn(inventory, onlyExpired ? Date.now() : undefined);
  if (words.length === 0) return pauses;
  const hooks = words.flatMap((word) => {
    const found = selectHooks(inventory, pauses.hooks, word);
    if (found.length > 0) return found;
    throw new UserError(`No paused hook fits "${word}". "hookwright list paused" shows those that are.`);
  });
  return { hooks: [...new Set(hooks)], switches: [] };
}

export const resumeCommand: Command = {
  name: 'resume',
  summary: 'Resume the named hooks, or with no name end every pause',
  positionals: '[HOOK...]',
  options: {
    expired: { type: 'boolean', help: 'End only the pauses whose time is up' },
    all: { type: 'boolean', help: 'End every pause, the same as naming no hook' },
  },
  async run(invocation) {
    const { cwd, env, positionals } = invocation;
    if (invocation.flag('all') && positionals.length > 0) throw new UsageError('Name hooks or give --all, not both.');
    warnInSubfolder(invocation);
    const inventory = loadInventory(placesOf(cwd, env));
    const pauses = pausesMeant(inventory, positionals, invocation.flag('expired'));
    await planAndApply(() => planResume(pauses));

    const done = [
      ...pauses.hooks.map(
        (hook) => `Resumed ${hookName(hook)} on ${hook.event}, in ${displayPath(hook.source.file, cwd)}.`,
      ),
      ...pauses.switches.map(({ source }) => `Switched all hooks on again, in ${displayPath(source.file, cwd)}.`),
    ];
    const notes = resumeNotes(loadInventory(inventory.places));
    const nothing = invocation.flag('expired') ? 'No pause has expired.' : 'Nothing is paused.';
    return {
      exitCode: 0,
      text: printable([...(done.length > 0 ? done : [nothing]), ...notes].join('\n')),
      json: { resumed: pauses.hooks.map((hook) => entryJson(hook, cwd)), all: pauses.switches.length > 0, notes },
    };
  },
};
