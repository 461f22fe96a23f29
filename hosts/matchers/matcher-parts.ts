/** A stretch of a matcher or a condition. */
export interface Part {
  start: number;
  end: number;
  text: string;
}

const REGEX_TOKEN = /\\[pPxu]\{\w*\}|\\.|\[(?:\\.|[^\]\\]){0,200}\]|\{\d+(?:,\d*)?\}|./gs;

export const partAt = (start: number, text: string): Part => ({ start, end: start + text.length, text });

/** The names in a list such as `Edit | Write`. */
export function namesOf(list: string): Part[] {
  return Array.from(list.matchAll(/[\w-]+(?: +[\w-]+)*/g), (match) => partAt(match.index, match[0]));
}

/** Where each of the names that a host has read from a matcher stands in it. */
export function partsNamed(matcher: string, names: readonly string[]): Part[] {
  let from = 0;
  return names.map((name) => {
    const part = partAt(matcher.indexOf(name, from), name);
    from = part.end;
    return part;
  });
}

/** The names in a regex that is only an anchored list, such as `^(Edit|Write)$`. */
export function anchoredNames(regex: string): Part[] | undefined {
  return /^\^(?:[\w-]+|\((?:\?:)?[\w-]+(?:\|[\w-]+)*\))\$$/.test(regex) ? namesOf(regex) : undefined;
}

/** A regex's tokens outside its groups. A whole group appears as its closing bracket. */
function outerTokens(regex: string): Part[] {
  const tokens: Part[] = [];
  let depth = 0;
  for (const { 0: text, index } of regex.matchAll(REGEX_TOKEN)) {
    if (text === '(') depth++;
    if (text === ')') depth--;
    if (depth <= 0) tokens.push(partAt(index, text));
  }
  return tokens;
}

/** The branches between a regex's outermost bars. */
export function alternativesOf(regex: string): Part[] {
  const bars = outerTokens(regex).flatMap(({ text, start }) => (text === '|' ? [start] : []));
  return [-1, ...bars].map((bar, index) => partAt(bar + 1, regex.slice(bar + 1, bars[index])));
}

/** Whether a branch cannot match without a character that no tool's name has, such as a space or a slash. */
export function needsForeignCharacter(branch: string): boolean {
  if (/\(\?[a-z]*x/.test(branch)) return false;
  const tokens = outerTokens(branch).map(({ text }) => text);
  return tokens.some(
    (token, index) =>
      /^(?:[ ,/"'`=&;!:<>\P{ASCII}]|\\[s./( ])$/u.test(token) && !/^(?:[*?]|\{0)/.test(tokens[index + 1] ?? ''),
  );
}
