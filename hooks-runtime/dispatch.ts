import { paragraphs } from '../base/paragraphs';
import type { Config, EnabledFeature } from '../contract/config';
import { errorMessage } from '../base/errors';
import type { HookEvent } from '../hosts/event';
import type { Feature, Outcome, RunContext } from './feature';
import { includesTool, supports } from '../hosts/wire';

export interface FeatureResult {
  feature: string;
  outcome: Outcome;
  ms: number;
}

export type SharedContext = Omit<RunContext, 'options' | 'optionsOf' | 'earlier'>;

export function subscribers(
  config: Config<Feature>,
  event: HookEvent,
  inBackground: boolean,
): EnabledFeature<Feature>[] {
  const subscribes = ({ feature, options }: EnabledFeature<Feature>): boolean =>
    supports(event.wire, feature.needs) &&
    feature
      .subscriptions(options)
      .some(
        (subscription) =>
          subscription.moment === event.moment &&
          includesTool(event.wire, subscription, event.tool) &&
          !(inBackground && (subscription.mode ?? 'answer') === 'answer'),
      );
  const wanted = config.enabled.filter(subscribes);
  const isGuarded = event.moment !== 'before-tool' || wanted.some(({ feature }) => feature.protective);
  const standIn = isGuarded ? undefined : config.maybeEnabled.find(subscribes);
  // It may be off, so it only asks: its handler could refuse what the user never wanted refused.
  return standIn ? [{ ...standIn, feature: { ...standIn.feature, handler: undefined } }, ...wanted] : wanted;
}

/** A guard or gate that cannot decide asks. Anything else steps aside, and says so. */
export function undecided({ feature }: EnabledFeature, event: HookEvent, cause: string): Outcome {
  if (feature.protective && event.moment === 'before-tool') {
    return {
      ask: `Hookwright's ${feature.id} could not decide about this call. ${cause}`,
      log: { rule: 'undecided', detail: cause },
    };
  }
  return { log: { decision: 'failed', detail: cause } };
}

async function outcomeOf(
  enabled: EnabledFeature<Feature>,
  event: HookEvent,
  run: RunContext,
): Promise<Outcome | undefined> {
  try {
    const outcome = await (await enabled.feature.handler?.())?.handle(event, run);
    const inDoubt = enabled.feature.protective && event.moment === 'before-tool' && !outcome?.deny;
    return inDoubt && enabled.doubt ? undecided(enabled, event, enabled.doubt) : outcome;
  } catch (error) {
    return undecided(enabled, event, errorMessage(error));
  }
}

/** Runs features one after another: unless it is independent, a later one sees the files as an earlier one left them. */
export async function dispatch(
  wanted: EnabledFeature<Feature>[],
  event: HookEvent,
  config: Config<Feature>,
  shared: SharedContext,
): Promise<FeatureResult[]> {
  const optionsOf: RunContext['optionsOf'] = (id) => config.enabled.find(({ feature }) => feature.id === id)?.options;
  const resultsOf = async (enabled: EnabledFeature<Feature>, before: FeatureResult[]): Promise<FeatureResult[]> => {
    const start = Date.now();
    const earlier = before.map(({ outcome }) => outcome);
    const outcome = await outcomeOf(enabled, event, { ...shared, options: enabled.options, optionsOf, earlier });
    return outcome ? [{ feature: enabled.feature.id, outcome, ms: Date.now() - start }] : [];
  };
  const started: Promise<FeatureResult[]>[] = [];
  const finished = async (): Promise<FeatureResult[]> => (await Promise.all(started)).flat();
  for (const enabled of wanted) started.push(resultsOf(enabled, enabled.feature.independent ? [] : await finished()));
  return finished();
}

export function combine(outcomes: Outcome[]): Outcome {
  const all = (field: 'context' | 'message' | 'ask' | 'deny' | 'block' | 'wake'): string | undefined =>
    paragraphs(...outcomes.map((outcome) => outcome[field]));
  return {
    context: all('context'),
    message: all('message'),
    ask: all('ask'),
    deny: all('deny'),
    block: all('block'),
    wake: all('wake'),
    output: outcomes.findLast(({ output }) => output !== undefined)?.output,
  };
}
