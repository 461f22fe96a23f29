import { placesOf } from '../../../contract/places';
import { installations, installationsAbove } from '../../install/installations';
import type { Plan } from '../../install/plan';
import { planUninstall } from '../../install/plan-uninstall';
import { RUNTIME_FORMS } from '../../install/runtime-form';
import type { Command } from '../command';
import { carryOut, targetOf, targetOptions } from '../install-options';

export const uninstallCommand: Command = {
  name: 'uninstall',
  summary: "Remove Hookwright's hooks and runtime, and nothing else",
  options: {
    ...targetOptions,
    enable: { type: 'string', list: true, value: 'A,B', help: "Has no effect; lets a script pass install's arguments" },
    runtime: { type: 'string', choices: RUNTIME_FORMS, help: 'Has no effect either' },
  },
  run: (invocation) => {
    const places = placesOf(invocation.cwd, invocation.env);
    const { scope, hostIds } = targetOf(invocation, places);
    const plan = (): Plan => {
      const { changes, notes } = planUninstall(places, scope, hostIds);
      const others = installations(places).filter((other) => other.scope !== scope || !hostIds.includes(other.host));
      const hints = others.map(
        (other) =>
          `Still installed: remove it with "hookwright uninstall --scope ${other.scope} --host ${other.host}".`,
      );
      const above = new Set(installationsAbove(places).map(({ project }) => project));
      const elsewhere = [...above].map((root) => `Still installed in ${root}: run "hookwright uninstall" there.`);
      return { changes, notes: [...notes, ...hints, ...elsewhere] };
    };
    return carryOut(invocation, places, plan, {
      done: `Uninstalled from ${scope} scope.`,
      unneeded: `Nothing is installed in ${scope} scope.`,
    });
  },
};
