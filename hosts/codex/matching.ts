import { namesOrRegex, type Matching } from '../behaviour/matching';

const TOKEN =
  /\\[pPxuU]\{[^}]{0,40}\}|\\x[\da-f]{2}|\\u[\da-f]{4}|\\[pP].|\\.?|\(\?[a-zA-Z-]*[:)]|\(\?P?<[A-Za-z_]\w*>|\(\?<?[=!]|\{\d+(?:,\d*)?\}|\[:[a-z]+:\]|\[\^?\]?|./gsu;
const POSIX_CLASSES: Record<string, string> = {
  alpha: 'A-Za-z',
  digit: '0-9',
  alnum: 'A-Za-z0-9',
  upper: 'A-Z',
  lower: 'a-z',
  word: '\\w',
  space: '\\s',
};
const ANCHORS: Record<string, string> = { '\\A': '^', '\\z': '$', '\\<': '\\b', '\\>': '\\b' };

const literal = (character: string): string => `\\u{${character.codePointAt(0)?.toString(16)}}`;
const isRepetition = (token: string): boolean => /^[*+?]$|^\{\d/.test(token);

function translateEscape(token: string): string {
  if (/^\\[pP]/.test(token)) return token.length === 3 ? `${token.slice(0, 2)}{${token.charAt(2)}}` : token;
  if (/^\\[xuU]\{/.test(token)) return `\\u${token.slice(2)}`;
  if (/^\\([dDsSwWbBfnrtv]|[xu].+)$/.test(token)) return token;
  if (/^\\[ -/:-@[-`{-~]$/.test(token)) return ANCHORS[token] ?? literal(token.charAt(1));
  const anchor = ANCHORS[token];
  if (!anchor) throw new SyntaxError(`${token} is not supported`);
  return anchor;
}

function translateInClass(token: string): string {
  if (token.startsWith('[:')) return POSIX_CLASSES[token.slice(2, -2)] ?? '\\x00-\\x7f';
  return token === '-' ? token : token.replace(/\W/gu, literal);
}

/**
 * A pattern for Rust's regex crate as a JavaScript one. Throws where that crate would refuse it.
 * A flag set midway applies to the whole result, and nested classes are read as their union.
 */
function compileRustRegex(pattern: string): RegExp {
  const pieces: string[] = [];
  let flags = '';
  let classDepth = 0;
  for (const [token] of pattern.matchAll(TOKEN)) {
    const previous = pieces.at(-1) ?? '';
    if (token === '\\b' && classDepth > 0) throw new SyntaxError('\\b cannot stand in a class');
    if (token.startsWith('\\')) pieces.push(translateEscape(token));
    else if (/^\[\^?\]?$/.test(token))
      pieces.push((classDepth++ === 0 ? token.replace(']', '') : '') + (token.endsWith(']') ? '\\]' : ''));
    else if (classDepth > 0) pieces.push(token !== ']' ? translateInClass(token) : --classDepth === 0 ? token : '');
    else if (/^\(\?<?[=!]/.test(token)) throw new SyntaxError('Look-around is not supported');
    else if (/^\(\?(?:[imsxuUR-]+[:)]|P?<)/.test(token)) {
      flags += /^\(\?([a-z]*)/.exec(token)?.[1];
      if (!token.endsWith(')')) pieces.push('(?:');
    } else if (isRepetition(token) && (isRepetition(previous) || previous === '^' || previous === '$')) {
      // Rust may repeat a repetition or an anchor. Dropping the outer one rarely changes which names match.
    } else if (token === '}' || token === ']') pieces.push(literal(token));
    else if (token !== ' ' || !flags.includes('x')) pieces.push(token);
  }
  return new RegExp(pieces.join(''), flags.includes('i') ? 'iu' : 'u');
}

export const codexMatching: Matching = {
  summary:
    'A matcher of only letters, digits, `_` and `|` is a list of exact names. Anything else, a list with commas or spaces too, is an unanchored Rust regex, which has no look-around or backreferences.',
  parse: (_event, matcher) => namesOrRegex(matcher, /^[\w|]+$/, compileRustRegex),
};
