import type { ShellWord } from './types';
import { sliceWord } from './words';

interface ShellOption {
  /** With its dashes. A cluster such as `-rf` gives one option a letter. */
  name: string;
  value: ShellWord | undefined;
}

export interface ShellArguments {
  options: ShellOption[];
  operands: ShellWord[];
  /** The operands that follow `--`, if it is there. */
  afterDashes: ShellWord[] | undefined;
  has(...names: string[]): boolean;
  values(...names: string[]): ShellWord[];
}

/**
 * Splits words the way getopt does. `valued` names the options that take a value, separated by spaces: `'-m --file'`.
 * With `stopAtOperand`, all from the first operand on is left as operands, as for a program that starts another.
 */
export function readArguments(words: ShellWord[], valued = '', stopAtOperand = false): ShellArguments {
  const takesValue = valued.split(' ');
  const options: ShellOption[] = [];
  let operands: ShellWord[] = [];
  let afterDashes: ShellWord[] | undefined;
  for (let index = 0, word = words[0]; word; word = words[++index]) {
    const text = word.approximate;
    if (text === '--') {
      afterDashes = words.slice(index + 1);
      operands = operands.concat(afterDashes);
      break;
    } else if (!text.startsWith('-') || text === '-') {
      if (stopAtOperand) {
        operands = words.slice(index);
        break;
      }
      operands.push(word);
    } else if (takesValue.includes(text)) {
      options.push({ name: text, value: words[++index] });
    } else if (text.startsWith('--')) {
      const equals = text.indexOf('=');
      if (equals < 0) options.push({ name: text, value: undefined });
      else options.push({ name: text.slice(0, equals), value: sliceWord(word, equals + 1) });
    } else {
      for (let letter = 1; letter < text.length; letter++) {
        const name = `-${text[letter]}`;
        if (takesValue.includes(name)) {
          options.push({ name, value: letter + 1 < text.length ? sliceWord(word, letter + 1) : words[++index] });
          break;
        }
        options.push({ name, value: undefined });
      }
    }
  }
  return {
    options,
    operands,
    afterDashes,
    has: (...names) => options.some(({ name }) => names.includes(name)),
    values: (...names) => options.flatMap(({ name, value }) => (value && names.includes(name) ? [value] : [])),
  };
}
