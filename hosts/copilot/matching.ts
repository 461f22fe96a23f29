import { asText } from '../../base/json';
import { regexMatcher, type Matching } from '../behaviour/matching';
import { copilotEvents } from './events';
import { borrowedName } from './names';

const takesLists = (name: string): boolean =>
  copilotEvents.some((event) => event.name === name && event.matcher?.field === 'tool_name');

export const copilotMatching: Matching = {
  parse(event, matcher) {
    if (takesLists(event) && /^\*\*?$/.test(matcher)) return { kind: 'all' };
    if (takesLists(event) && /^[\w|-]+$/.test(matcher))
      return { kind: 'names', names: matcher.split('|').filter(Boolean) };
    return regexMatcher(() => new RegExp(`^(?:${matcher})$`), true);
  },
  aliasesOnlyInLists: true,
  valueIn(event, { toolName }) {
    const tool = asText(toolName);
    return tool && takesLists(event) ? borrowedName(tool) : undefined;
  },
};
