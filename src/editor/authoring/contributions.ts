import type { Contributions } from '../contributions';

export const contributions = {
  commands: [],
  other: {
    grammars: [
      {
        scopeName: 'hookwright.injection',
        path: './syntaxes/hooks.tmLanguage.json',
        injectTo: ['source.json', 'source.json.comments'],
      },
    ],
  },
} as const satisfies Contributions;
