import { version } from '../package.json';
import type { Config } from '../contract/config';
import type { CheckOptions } from './checkers/options';
import type { ProbeAnswer } from '../contract/probe';
import { omittedFeatures } from '../contract/runtime-stamp';
import type { SharedContext } from './dispatch';
import { stateProblem } from './notices';

/** What Doctor asks through the registered command: how things look from inside a hook. */
export async function probe(config: Config, shared: SharedContext): Promise<ProbeAnswer> {
  const { places, state } = shared;
  const { project } = places;
  const features = config.enabled.map(({ feature }) => feature.id);
  const options = config.enabled.find(({ feature }) => feature.id === 'checks')?.options as CheckOptions | undefined;
  const survey =
    options && !omittedFeatures(shared.runtimeFolder).includes('checks')
      ? await (await import('./features/checks/handler')).survey({ ...shared, options })
      : undefined;
  const hookwright = { version, node: process.version, project, features, checkers: [], ...survey };
  try {
    state.writeText('probe', '');
    state.remove('probe');
    return { hookwright };
  } catch (error) {
    return { hookwright: { ...hookwright, stateProblem: stateProblem(state, error) } };
  }
}
