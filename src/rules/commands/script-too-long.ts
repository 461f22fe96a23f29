import { MEGABYTE } from '../../../base/text-file';
import { MAX_SCRIPT_BYTES } from '../engine/disk';
import { hasScriptExtension, languageOfFile } from '../reading/interpreters';
import { MAX_SCRIPT_LENGTH } from '../reading/shell-code';
import { onCommands } from '../reading/subject';
import type { Rule } from '../rule';

const NOT_READ = `more than ${MAX_SCRIPT_BYTES / MEGABYTE} MB`;
const NOT_PARSED = `more than ${MAX_SCRIPT_LENGTH} characters`;

export const scriptTooLong: Rule = {
  id: 'script-too-long',
  category: 'Commands',
  severity: 'hint',
  summary: 'A script is too long to be checked in full',
  description: `A script of ${NOT_READ} is not read. A shell script of ${NOT_PARSED} is searched for patterns, but not parsed.`,
  checkHook: onCommands(function* (subject) {
    const { disk } = subject.context;
    for (const { kind, file, name, word } of subject.targets) {
      if (!file || (kind !== 'script' && !hasScriptExtension(name))) continue;
      const text = disk.script(file) ?? '';
      const range = subject.rangeOf(word);
      if ((disk.stat(file)?.size ?? 0) > MAX_SCRIPT_BYTES)
        yield { range, message: `Hookwright did not check ${name}: it has ${NOT_READ}.` };
      else if (text.length > MAX_SCRIPT_LENGTH && languageOfFile(name, text) === 'shell')
        yield { range, message: `Hookwright checked ${name} only in part: it has ${NOT_PARSED}.` };
    }
  }),
};
