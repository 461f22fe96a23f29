import { version } from '../package.json';
import type { Config } from '../contract/config';
import type { CheckOptions } from './checkers/options';
import type { ProbeAnswer } from '../contract/probe';
import type { SharedContext } from './dispatch';
import { stateProblem } from './notices';

/** What Doctor asks through the registered command: how things look from inside a hook. */
export async function probe(config: Config, { places, state, trusted, env }: SharedContext): Promise<ProbeAnswer> {
  const { project } = places;
  const features = config.enabled.map(({ feature }) => feature.id);
  const options = config.enabled.find(({ feature }) => feature.id === 'checks')?.options as CheckOptions | undefined;
  const survey =
    options && (await import('./checkers/survey.bundle')).surveyCheckers({ options, places, env }, trusted);
  const hookwright = { version, node: process.version, project, features, checkers: [], ...survey };
  try {
    state.writeText('probe', '');
    state.remove('probe');
    return { hookwright };
  } catch (error) {
    return { hookwright: { ...hookwright, stateProblem: stateProblem(state, error) } };
  }
}
