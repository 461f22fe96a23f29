import { asText } from '../../base/json';
import { regexMatcher, type Matching } from '../behaviour/matching';
import { copilotEvents } from './events';
import { borrowedName } from './names';

const takesLists = (name: string): boolean =>
  copilotEvents.some((event) => event.name === name && event.matcher?.field === 'tool_name');

export const copilotMatching: Matching = {
  summary:
    "A matcher is a regex that must fit the whole name. Under Claude Code's spelling of a tool event, a plain list of names also finds their aliases. An empty matcher is refused, and `*` works only under that spelling.",
  parse(event, matcher) {
    if (takesLists(event) && /^\*\*?$/.test(matcher)) return { kind: 'all' };
    if (takesLists(event) && /^[\w|-]+$/.test(matcher))
      return { kind: 'names', names: matcher.split('|').filter(Boolean) };
    return regexMatcher(() => new RegExp(`^(?:${matcher})$`), true);
  },
  aliasesOnlyInLists: true,
  valueIn(event, { toolName, serverName }) {
    const [tool, server] = [asText(toolName), asText(serverName)];
    if (server) return `${server}/${tool}`;
    return tool && takesLists(event) ? borrowedName(tool) : undefined;
  },
};
