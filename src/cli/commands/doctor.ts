import { placesOf } from '../../../contract/places';
import { diagnose, doctorReport } from '../../debug/doctor/doctor';
import { loadInventory } from '../../manifests/inventory';
import type { Command } from '../command';
import { untilInterrupted } from '../interrupt';
import { reportText } from '../report-text';
import { RUNTIME_SOURCE } from '../runtime-source';

export const doctorCommand: Command = {
  name: 'doctor',
  summary: 'Examine the install, the checkers and the hosts, and name the fix for each fault',
  options: {},
  async run({ cwd, env }) {
    const inventory = loadInventory(placesOf(cwd, env));
    const checks = await untilInterrupted((cancel) =>
      diagnose({ inventory, env, runtimeSource: RUNTIME_SOURCE, cancel }),
    );
    const ok = checks.every(({ status }) => status !== 'error');
    return {
      exitCode: ok ? 0 : 1,
      text: reportText(doctorReport(checks, cwd)),
      json: { ok, checks: checks.map((check) => ({ ...check, fix: check.fix?.text ?? null })) },
    };
  },
};
