import { MEGABYTE } from '../../../base/text-file';
import { MAX_SCRIPT_BYTES } from '../engine/disk';
import { hasScriptExtension } from '../../scripts/interpreters';
import { onCommands } from '../reading/subject';
import type { Rule } from '../rule';

const NOT_READ = `more than ${MAX_SCRIPT_BYTES / MEGABYTE} MB`;

export const scriptTooLong: Rule = {
  id: 'script-too-long',
  category: 'Commands',
  severity: 'hint',
  summary: 'A script is too long to be checked in full',
  description: `A script of ${NOT_READ} is not read. A script with more branches than can be followed is checked on the paths that were, and rules that need all of them stay silent.`,
  checkHook: onCommands(function* (subject) {
    const { disk } = subject.context;
    const [first] = subject.scripts;
    if (first && subject.behaviour.isCutShort) {
      yield {
        range: subject.rangeOf(first.target.word),
        message: `Hookwright checked ${first.target.name} only in part: it has more branches than can be followed.`,
      };
    }
    for (const { kind, file, name, word } of subject.targets) {
      if (!file || (kind !== 'script' && !hasScriptExtension(name))) continue;
      const range = subject.rangeOf(word);
      if ((disk.stat(file)?.size ?? 0) > MAX_SCRIPT_BYTES)
        yield { range, message: `Hookwright did not check ${name}: it has ${NOT_READ}.` };
    }
  }),
};
