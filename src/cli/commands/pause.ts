import { UserError } from '../../../base/errors';
import { DEFAULT_HOST, INSTALL_SCOPES, placesOf } from '../../../contract/places';
import { hookName } from '../../manifests/hook-name';
import { DURATION_FORMAT, parseDuration } from '../../pause/duration';
import { describeEnd, untilField } from '../../manifests/pause-marker';
import { installedVersions } from '../../debug/host-program';
import { exposedLocalNotes } from '../../install/git-ignore';
import { refuseIgnoredPause } from '../../pause/older-hosts';
import { pauseNotes } from '../../pause/notes';
import { planPauseAll } from '../../pause/pause-all';
import { canPause, planPause } from '../../pause/pause-hooks';
import { selectHooks } from '../../manifests/select-hooks';
import { planAndApply } from '../../manifests/edit/file-change';
import { loadInventory, type Hook, type Inventory } from '../../manifests/inventory';
import { standardSource } from '../../manifests/sources/standard';
import { displayPath } from '../../../base/paths';
import { printable } from '../../wording';
import { UsageError, type Command } from '../command';
import { entryJson } from '../hook-json';
import { warnInSubfolder } from '../subfolder';

function endAfter(duration: string | undefined): number | undefined {
  if (duration === undefined) return undefined;
  const milliseconds = parseDuration(duration);
  if (!milliseconds) throw new UsageError(`--for takes ${DURATION_FORMAT}; not "${duration}".`);
  return Date.now() + milliseconds;
}

function hooksMeant(inventory: Inventory, word: string): Hook[] {
  const pausable = selectHooks(inventory, inventory.hooks.filter(canPause), word);
  // One that cannot be paused is passed on, so that the refusal says why.
  const found = pausable.length > 0 ? pausable : selectHooks(inventory, inventory.hooks, word);
  if (found.length === 0)
    throw new UserError(`No hook fits "${word}". "hookwright list" shows their names and places.`);
  return found;
}

export const pauseCommand: Command = {
  name: 'pause',
  summary: 'Pause Claude Code hooks, each given by its name, its event, FILE:LINE or a part of its command',
  positionals: '[HOOK...]',
  options: {
    for: { type: 'string', value: 'TIME', help: 'How long, such as 30m, 2h or 1d (default: until resumed)' },
    all: { type: 'boolean', help: 'Switch all hooks off' },
    scope: { type: 'string', choices: INSTALL_SCOPES, help: 'The settings file that --all changes (default: local)' },
  },
  async run(invocation) {
    const { cwd, env, positionals } = invocation;
    const all = invocation.flag('all');
    if (all === positionals.length > 0) throw new UsageError('Name the hooks to pause, or give --all instead.');
    if (!all && invocation.text('scope')) throw new UsageError('--scope goes with --all.');
    const until = endAfter(invocation.text('for'));
    warnInSubfolder(invocation);
    const places = placesOf(cwd, env);
    const inventory = loadInventory(places, undefined, all ? {} : await installedVersions(places, env));
    const hooks = [...new Set(positionals.flatMap((word) => hooksMeant(inventory, word)))];
    refuseIgnoredPause(inventory, hooks);
    const scope = INSTALL_SCOPES.find((name) => name === invocation.text('scope')) ?? 'local';
    const source = standardSource(places, DEFAULT_HOST, scope);

    const plan = await planAndApply(() => (all ? planPauseAll(source, until) : planPause(hooks, until)));
    const end = describeEnd(until);
    const done = all
      ? [`Paused all hooks ${end}, in ${displayPath(source.file, cwd)}.`]
      : hooks.map(
          (hook) => `Paused ${hookName(hook)} on ${hook.event} ${end}, in ${displayPath(hook.source.file, cwd)}.`,
        );
    const notes = [
      ...exposedLocalNotes(places, plan.changes, env),
      ...plan.notes,
      ...pauseNotes(inventory, { plan, hooks, until }, env),
    ];
    return {
      exitCode: 0,
      text: printable([...done, ...notes].join('\n')),
      json: { paused: hooks.map((hook) => entryJson(hook, cwd)), all, until: untilField(until).until ?? null, notes },
    };
  },
};
