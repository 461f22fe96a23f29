import { effectsOf } from '../../scripts/summary';
import { onCommands } from '../reading/subject';
import type { Rule } from '../rule';

export const moduleMismatch: Rule = {
  id: 'module-mismatch',
  category: 'Commands',
  severity: 'error',
  summary: 'A script is written for the other kind of Node module',
  description:
    'Node takes a `.mjs` file, and a `.js` file below a `package.json` with `"type": "module"`, for an ES module, where `require` and `__dirname` do not exist. A `.cjs` file cannot `import`. Either way Node exits 1, and the action goes ahead.',
  checkHook: onCommands(function* (subject) {
    const [mismatch] = effectsOf(subject.behaviour, 'module-mismatch');
    if (!mismatch) return;
    yield {
      ...subject.mark(mismatch.at),
      message: mismatch.isModule
        ? `Node runs this file as an ES module, by its extension, its imports or the nearest package.json. There ${mismatch.name} does not exist, so the hook fails. Rename the script to .cjs, or use import and import.meta.`
        : `Node runs this file as CommonJS, by its extension or the nearest package.json, so ${mismatch.name} is a syntax error here and the hook fails. Rename the script to .mjs, or use ${mismatch.name.includes('await') ? 'an async function' : 'require'}.`,
    };
  }),
};
