// What the runtime answers when it fails outside any feature.
import { errorMessage } from '../base/errors';
import { mergeConfig, type ConfigLayers } from '../contract/config';
import type { HookEvent } from '../hosts/event';
import type { Reply } from '../hosts/wire';
import { combine, subscribers, undecided } from './dispatch';
import { features } from './features/list';
import type { Launch } from './input';

/** How far the run had come. */
export interface Known {
  event?: HookEvent;
  layers?: ConfigLayers;
}

/** A guard or gate that is on asks. So does one that may be, if the config was not read. */
export function replyAfterCrash(error: unknown, launch: Launch, { event, layers }: Known): Reply {
  const cause = `${errorMessage(error)}. Run "hookwright doctor".`;
  const unread = { features: new Map(), rules: {}, hostVersions: {}, problems: [], unread: cause };
  const config = mergeConfig(layers ?? { user: unread }, features, { run: false, weaken: false });
  const outcomes = event && subscribers(config, event, launch.async).map((one) => undecided(one, event, cause));
  return event && outcomes?.some(({ ask }) => ask)
    ? event.wire.encode(event, combine(outcomes))
    : { json: { systemMessage: `Hookwright skipped this event: ${cause}` } };
}
