import { isOurCommand } from '../../../contract/registration';
import { registrationProblems, type RegistrationProblem } from '../../install/problems';
import { nodeAt } from '../../../base/syntax/tree';
import type { Manifest } from '../../manifests/manifest';
import type { Report, Surroundings } from '../rule';
import { registrationFile } from '../../../hosts/wires';

const problemsByRun = new WeakMap<Surroundings, RegistrationProblem[]>();

/** Each problem of these kinds, on the first of our handlers in the file that it concerns. */
export function* registrationReports(
  surroundings: Surroundings,
  kinds: readonly RegistrationProblem['kind'][],
): Iterable<Report & { manifest: Manifest; kind: RegistrationProblem['kind'] }> {
  const { places, manifests, disk } = surroundings;
  const ours = manifests.flatMap(({ hooks }) => hooks.find(({ command }) => isOurCommand(command)) ?? []);
  const problems = problemsByRun.get(surroundings) ?? (ours.length > 0 ? registrationProblems(places) : []);
  problemsByRun.set(surroundings, problems);
  for (const { kind, installation, cause, remedy } of problems.filter((problem) => kinds.includes(problem.kind))) {
    const file = registrationFile(places, installation.host, installation.scope);
    const manifest = manifests.find(({ source }) => source.file === file);
    const range = nodeAt(ours.find(({ source }) => source.file === file)?.node, ['command'])?.range;
    // So that the editor looks again once the runtime is back.
    disk.stat(installation.runtimeFolder);
    if (manifest && range) yield { manifest, range, kind, message: `${cause} ${remedy}` };
  }
}
