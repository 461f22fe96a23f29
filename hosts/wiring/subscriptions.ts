// What the registrations that follow the enabled features have in common.
import type { Subscription } from '../event';
import { subscribedTools, type Wire } from '../wire';

export const DEFAULT_TIMEOUT = 60;

/** The events that some feature subscribes to, in lifecycle order, each with its subscriptions. */
export const subscribedEvents = (events: Wire['events'], all: Subscription[]): [string, Subscription[]][] =>
  Object.entries(events).flatMap(([moment, event]) => {
    const own = all.filter((subscription) => subscription.moment === moment);
    return own.length > 0 ? [[event, own]] : [];
  });

/** Every name that some subscriptions give a tool, or undefined for every tool. */
export function toolNamesOf(tools: Wire['tools'], subscriptions: Subscription[]): string[] | undefined {
  const lists = subscriptions.map((subscription) => subscribedTools(tools, subscription));
  return lists.includes(undefined) ? undefined : [...new Set(lists.flatMap((list = []) => list))];
}

/** Any other character would turn a whole matcher into a regular expression, or change its meaning in one. */
export const isPlainName = (tool: string): boolean => /^[\w-]+$/.test(tool);

/** In whole seconds. */
export const timeoutOf = (subscriptions: Subscription[], least = DEFAULT_TIMEOUT): number =>
  Math.ceil(Math.max(least, ...subscriptions.map(({ timeout }) => timeout ?? 0)));
