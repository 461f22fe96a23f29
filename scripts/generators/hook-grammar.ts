// Colours event names and host placeholders. An injection reaches every JSON file, so it matches only what is unmistakable.
import { HOST_IDS } from '../../contract/places';
import { hosts } from '../../hosts/hosts';
import type { Generator } from '../generate';

export const generate: Generator = () => {
  const models = Object.values(hosts);
  const either = (names: string[]): string => `(?:${[...new Set(names)].join('|')})`;
  // Stop, Setup and Notification are keys in all sorts of files.
  const events = models.flatMap((host) => host.events.map(({ name }) => name)).filter((name) => /.[A-Z]/.test(name));
  const variables = models
    .flatMap((host) => host.variables.map(({ name }) => name))
    .filter((name) => HOST_IDS.some((id) => name.startsWith(`${id.toUpperCase()}_`)));
  const grammar = {
    scopeName: 'hookwright.injection',
    injectionSelector: 'L:source.json string',
    patterns: [
      { name: 'entity.name.function.event.hookwright', match: `(?<=")${either(events)}(?="\\s*:\\s*\\[)` },
      {
        name: 'variable.other.constant.placeholder.hookwright',
        match: `\\$(?:\\{${either(variables)}\\}|${either(variables)}\\b)`,
      },
    ],
  };
  return { 'syntaxes/hooks.tmLanguage.json': JSON.stringify(grammar, null, 2) };
};
