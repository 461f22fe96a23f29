import { closest } from 'fastest-levenshtein';
import { placesOf } from '../../../contract/places';
import { features } from '../../../hooks-runtime/features/list';
import { hosts } from '../../../hosts/hosts';
import { installedVersions } from '../../debug/host-program';
import { RECORD_CALLS_WITH_HOOKS, type Switches } from '../../install/config-edit';
import { planInstall, type Plan } from '../../install/plan';
import { RUNTIME_FORMS } from '../../install/runtime-form';
import { repositoryOf } from '../../../base/checkout';
import { UsageError, type Command } from '../command';
import { carryOut, targetOf, targetOptions } from '../install-options';
import { RUNTIME_SOURCE } from '../runtime-source';

function switchesOf(ids: string[], on: boolean): Switches {
  const known = features.map(({ id }) => id);
  const unknown = ids.find((id) => !known.includes(id));
  if (unknown)
    throw new UsageError(
      `There is no feature "${unknown}". Did you mean ${closest(unknown, known)}? Features: ${known.join(', ')}.`,
    );
  return Object.fromEntries(ids.map((id) => [id, on]));
}

export const installCommand: Command = {
  name: 'install',
  summary: 'Copy the hook runtime and register it; run again to upgrade or repair it',
  options: {
    ...targetOptions,
    runtime: {
      type: 'string',
      choices: RUNTIME_FORMS,
      help: 'Project scope: commit the runtime, or only a launcher that finds it (default: as the project has it, else committed)',
    },
    enable: { type: 'string', list: true, value: 'A,B', help: 'Features to turn on' },
    disable: { type: 'string', list: true, value: 'A,B', help: 'Features to turn off' },
    'record-calls': {
      type: 'boolean',
      help: "Record tool calls with hooks, where the host's transcript cannot be read",
    },
  },
  run: async (invocation) => {
    const places = placesOf(invocation.cwd, invocation.env);
    const { scope, hostIds } = targetOf(invocation, places);
    const form = RUNTIME_FORMS.find((one) => one === invocation.text('runtime'));
    if (form && scope !== 'project')
      throw new UsageError(`--runtime is for the project scope. The ${scope} scope commits nothing; leave it out.`);
    const recording = invocation.flag('record-calls') && RECORD_CALLS_WITH_HOOKS;
    const on = { ...switchesOf(invocation.list('enable'), true), ...recording };
    const off = switchesOf(invocation.list('disable'), false);
    const both = Object.keys(on).find((id) => id in off);
    if (recording && 'trace' in off) throw new UsageError('--record-calls needs "trace", which --disable turns off.');
    if (both) throw new UsageError(`"${both}" is in both --enable and --disable. Name it in one.`);
    const hostVersions = await installedVersions(places, invocation.env);
    const installer = { places, env: invocation.env, runtimeSource: RUNTIME_SOURCE, hostVersions };
    const what = `for ${new Intl.ListFormat('en-GB').format(hostIds.map((host) => hosts[host].name))} in ${scope} scope${form ? `, with a ${form} runtime` : ''}`;
    const words = { done: `Installed ${what}.`, unneeded: `Already installed ${what}. Nothing changed.` };
    const plan = (): Plan => {
      const { changes, notes } = planInstall(installer, scope, hostIds, { ...on, ...off }, form);
      const root = repositoryOf(places.project).root;
      const isSubfolder = scope !== 'user' && root !== places.project && root !== places.home;
      const hint = `This is a subfolder of ${root}. Sessions started there do not get these hooks: for those, install there.`;
      return { changes, notes: isSubfolder ? [...notes, hint] : notes };
    };
    return carryOut(invocation, places, plan, words);
  },
};
