// A file's top-level declarations, read from its layout, for checkers that lend no parser. In doubt it names too much.
import { isPython, wordsOf } from '../source-text';

/** In place of a name: anything that the file offers. */
export const ANY_NAME = '*';

export interface Outlined {
  names: string[];
  /** Equal for two declarations that other files cannot tell apart. */
  shape: string;
  mentions: Set<string>;
}

interface Line {
  indent: number;
  code: string;
}

const PYTHON_TEXT = /("""|''')[^]*?\1|#.*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;
const PYTHON_DEFINITION = /^(?:async\s+)?(def|class)\s+([^\s(:[]+)/;
/** What in a function's body can change a type, though the function declares its own. */
const TELLING_LINE = /^(self|cls)\.\w+\s*[:=,]|\b(yield|global)\b/;

const SCRIPT_STATEMENT =
  /^(?=(?:export|import|declare|const|let|var|function|async|class|abstract|interface|type|enum|namespace)\b)/m;
const SCRIPT_NAME =
  /^(?:[a-z]+ ){0,4}(?:function|class|interface|type|enum|namespace|const|let|var)[\s*]+([\w$]+)[\s<(:={]/;
const SCRIPT_BINDINGS = /^(?:import|export(?=\s*(?:type\s*)?[{*]))([^'";(=}]*)(?:\}\s*from\s*)?(?:['"]([^'"]*))?/;

const declaration = (names: string[], shape: string): Outlined => ({ names, shape, mentions: new Set(wordsOf(shape)) });

/** One declaration for each name of a list such as `a, b as c`. */
function bindings(list: string, from: string): Outlined[] {
  return list.split(',').map((binding) => {
    const words = wordsOf(binding).filter((word) => !['as', 'from', 'type'].includes(word));
    const isStar = binding.includes('*');
    return {
      names: isStar && words.length === 0 ? [ANY_NAME] : words.slice(-1),
      shape: `${from} ${binding.replace(/[\s(){}]+/g, ' ').trim()}`,
      mentions: new Set(isStar ? wordsOf(words.length > 0 ? from : '') : words),
    };
  });
}

function logicalLines(text: string): Line[] {
  const plain = text.replace(PYTHON_TEXT, (found, long) =>
    found.startsWith('#') ? '' : long ? '""' : found.replace(/[()[\]{}]/g, ' '),
  );
  const lines: Line[] = [];
  let [depth, continues] = [0, false];
  for (const line of plain.split('\n').filter((one) => one.trim())) {
    const [last, code] = [lines.at(-1), line.trim()];
    if (last && continues) last.code += ` ${code}`;
    else lines.push({ indent: line.search(/\S/), code });
    depth += (code.match(/[([{]/g)?.length ?? 0) - (code.match(/[)\]}]/g)?.length ?? 0);
    continues = depth > 0 || code.endsWith('\\');
  }
  return lines;
}

function endOfBlock(lines: readonly Line[], start: number): number {
  let end = start + 1;
  while ((lines[end]?.indent ?? -1) > (lines[start]?.indent ?? 0)) end++;
  return end;
}

/** A definition without the bodies that cannot change a type. */
function visibleText(lines: readonly Line[]): string {
  const kept: string[] = [];
  for (let index = 0; index < lines.length; index++) {
    const { indent, code } = lines[index] as Line;
    kept.push(`${indent} ${code}`);
    if (PYTHON_DEFINITION.exec(code)?.[1] !== 'def' || !code.includes('->')) continue;
    const body = lines.slice(index + 1, endOfBlock(lines, index));
    if (!body.some((line) => TELLING_LINE.test(line.code))) index += body.length;
  }
  return kept.join('\n');
}

function pythonStatement(code: string): Outlined[] {
  const [, from = '', list] = /^(?:from\s+(\S+)\s+)?import\b(.*)/.exec(code) ?? [];
  if (list !== undefined) return bindings(list, from);
  if (code.startsWith('__all__')) {
    const operator = /[+=]|\.\w+/.exec(code)?.[0];
    return wordsOf(code).map((name) => ({ names: [name], shape: `__all__ ${operator} ${name}`, mentions: new Set() }));
  }
  const isCompound = /^(if|elif|else|try|except|finally|for|while|with)\b/.test(code);
  const targets = isCompound ? '' : /^(?:type\s)?([^:=(]*)[:=]/.exec(code)?.[1];
  return [declaration(wordsOf(targets ?? ''), code)];
}

function pythonOutline(text: string): Outlined[] {
  const lines = logicalLines(text);
  const outline: Outlined[] = [];
  for (let [start, index] = [0, 0]; index < lines.length; index++) {
    const { code } = lines[index] as Line;
    if (code.startsWith('@')) continue;
    const name = PYTHON_DEFINITION.exec(code)?.[2];
    if (name) index = endOfBlock(lines, index) - 1;
    const names = [name === '__getattr__' ? ANY_NAME : (name ?? '')];
    outline.push(...(name ? [declaration(names, visibleText(lines.slice(start, index + 1)))] : pythonStatement(code)));
    start = index + 1;
  }
  return outline;
}

function scriptStatement(text: string): Outlined[] {
  const [head, list, from = ''] = SCRIPT_BINDINGS.exec(text) ?? [];
  // An importer calls a default export what it likes.
  if (/^export\b[^=(<]*\bdefault\b/.test(head ?? text.slice(0, 20))) return [declaration([ANY_NAME], text)];
  if (list !== undefined) return bindings(list, from);
  const name = SCRIPT_NAME.exec(text)?.[1];
  const further = Array.from(text.matchAll(/,\s*([\w$]+)\s*=(?![=>])/g), ([, other = '']) => other);
  const hidesMore = /^\s+export\b/m.test(text) && !/^.*\bnamespace\b/.test(text);
  return [declaration(name && !hidesMore ? [name, ...further] : [ANY_NAME], text.trim())];
}

export function textOutline(file: string, text: string): Outlined[] {
  if (isPython(file)) return pythonOutline(text);
  // In JavaScript, comments hold types too.
  if (!/\.[cm]?tsx?$/.test(file)) return [declaration([ANY_NAME], text)];
  return text
    .replaceAll('\r', '')
    .split(SCRIPT_STATEMENT)
    .flatMap((statement) => (statement.trim() ? scriptStatement(statement) : []));
}

/** The names of the declarations that only one of two outlines has. */
export function differingNames(one: readonly Outlined[], other: readonly Outlined[]): string[] {
  const onlyIn = (outline: readonly Outlined[], rest: readonly Outlined[]): string[] => {
    const shapes = new Set(rest.map(({ shape }) => shape));
    return outline.filter(({ shape }) => !shapes.has(shape)).flatMap(({ names }) => names);
  };
  return [...onlyIn(one, other), ...onlyIn(other, one)];
}

/** Whether other files see something of a script without importing it. */
export const declaresGlobals = (file: string, text: string): boolean =>
  /\.[cm]?tsx?$/.test(file) &&
  text.trim() !== '' &&
  (/\bdeclare\s+(global|module)\b/.test(text) || !/^\s*(import|export)\b/m.test(text));
