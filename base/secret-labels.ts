// Values that follow a name which says that they are secret: `DB_PASS=x`, `"password": "x"`, `--token x`.

export interface Span {
  start: number;
  end: number;
}

/** Whether a pattern that needs one of these words can match. To compile every pattern would slow each hook by a tenth. */
export function hasCue(text: string, cues: string): boolean {
  const lowered = text.toLowerCase();
  return cues.split(' ').some((cue) => lowered.includes(cue));
}

const NAME_CUES = 'key token secret pass pw cred auth cookie pat dsn sig bearer';
const SECRET_WORD =
  /(?:key|token|secret|password|passwd|passphrase|passcode|pass|pwd|credentials?|auth)$|^(?:pw|pat|dsn|creds|cookies?|passin|passout|sig|signature|authorization|bearer|secrets)$/;
const LOOK_ALIKE = /^(?:by|com|sur|tres|multi)pass$|^(?:mon|tur|hoc|hot|don|whis|joc|val)key$|^oldpwd$/;
/** `--no-auth` and `--ask-pass` take no value, and a sort key or a page token opens nothing. */
const HARMLESS_FIRST =
  /^(?:no|ask|with|without|skip|use|show|print|has|is|enable|disable|require|sort|primary|foreign|partition|cache|public|next|page|starting|first|second)$/;
/** The name is about a secret, and its value is none. */
const HARMLESS_LAST =
  /^(?:files?|path|dir|name|arn|url|uri|host|port|type|mode|method|provider|helper|stdin|fd|env|sock|count|rate|length|size|limit|ttl|timeout|enabled|required|format|command|cmd)$/;
const HOLDS_THE_VALUE = /^(?:string|value|data|text|binary|base64|hash|\d+)$/;

function wordsOf(name: string): string[] {
  const words = name.replace(/([a-z])(?=[A-Z\d])|([A-Z])(?=\d)/g, '$& ').toLowerCase();
  return words.match(/[a-z\d]+/g) ?? [];
}

/** `anywhere`: the telling word need not be the last, as in `SECRET_KEY_BASE`. */
export function isSecretName(name: string, anywhere = false): boolean {
  if (!hasCue(name, NAME_CUES) || name === 'PWD' || name === 'PASS') return false;
  const words = wordsOf(name);
  const last = words.at(-1) ?? '';
  if (HARMLESS_FIRST.test(words[0] ?? '') || HARMLESS_LAST.test(last)) return false;
  const telling = anywhere ? words : words.slice(HOLDS_THE_VALUE.test(last) ? -2 : -1);
  return telling.some((word) => SECRET_WORD.test(word) && !LOOK_ALIKE.test(word));
}

/** In escaped quotes, in quotes, or bare. A quote that was cut off runs to the end. */
const VALUE =
  /(\\{1,7}["'])(?:(?!\1)\\+[^]?|[^\\])*\1?|"(?:[^"\\]|\\[^])*"?|\$?'[^']*'?(?:\\''[^']*'?)*|(?:[^\s"'&;\\]|\\+[^"'\\\n])+/y;
/** A variable, a substitution, an operator or a closing quote. */
const SHELL_SYNTAX = /"?\$(?:\{?[A-Z_][A-Z_\d]{0,99}\}?(?![^\s"'&;])|\()|\d?>|(?:[<|=]{1,3}|["'])(?:\s|$)/y;
const CONSTANT_OR_TYPE =
  /(?:true|false|null|none|undefined|string|number|boolean|str|int|any|unknown)(?![^\s"'&;,)}\]])/iy;

function matchAt(pattern: RegExp, text: string, start: number): string | undefined {
  pattern.lastIndex = start;
  return pattern.exec(text)?.[0];
}

/** More of the same shell word, in quotes of its own: `a"b c"`. A quote that closes is followed by a gap or a mark. */
const JOINED = /(?:(?:"[^\s"',;:)}\]&|\\][^"]*"|'[^\s"',;:)}\]&|\\][^']*')\w*)+/y;
/** A quote that opens a word, and a label: `"DB_PASS=`, `'X-Api-Key: `. */
const QUOTED_LABEL = /(?:^|[\s=(,[]|\s-\w)(\\{0,7}["'])[^\s"']+(?:: +)?$/;
/** What comes before a whole command in quotes, where a blank ends the value. */
const TAKES_A_COMMAND = /(?:sh\s+-[a-z]{0,3}c|\beval|\bssh(?:\s+[^\s"']+){1,6})$/;
const LOOK_BACK = 160;

/** Where the quote closes, if it holds just this value and its label. */
function endOfQuotedPair(text: string, start: number): number | undefined {
  const before = text.slice(Math.max(0, start - LOOK_BACK), start);
  const label = QUOTED_LABEL.exec(before);
  const quote = label?.[1];
  if (!quote || /^\\*["']/.test(text.slice(start, start + 8)) || TAKES_A_COMMAND.test(before.slice(0, label.index)))
    return undefined;
  let end = text.indexOf(quote, start);
  while (quote === '"' && text[end - 1] === '\\') end = text.indexOf(quote, end + 1);
  return end < 0 ? text.length : end;
}

/** The value that starts here, unless it is plainly no secret. */
export function valueAt(text: string, start: number): Span | undefined {
  if (matchAt(SHELL_SYNTAX, text, start) || matchAt(CONSTANT_OR_TYPE, text, start)) return undefined;
  const value = matchAt(VALUE, text, start);
  if (!value) return undefined;
  const end = start + value.length;
  return { start, end: endOfQuotedPair(text, start) ?? end + (matchAt(JOINED, text, end)?.length ?? 0) };
}

/** A whole name, and what parts it from a value. */
const LABEL = /(?<![\w.-])([\w.-]+)(\\*["']\]?)?([ \t]*(?::=|=>|=(?!=)|:(?!:))(?:\\?[ \t])*|(?:[ \t]|\\\r?\n)+|, ?)/g;
const LOOKS_RANDOM = /(?=[^\s/.]{0,64}\d)(?=[^\s/.]{0,64}[a-z])[^\s/.[(]{8,200}(?![^\s"'])/iy;

const looksRandom = (text: string, start: number): boolean => matchAt(LOOKS_RANDOM, text, start) !== undefined;

function labelsSecret(text: string, label: RegExpExecArray): boolean {
  const [whole, name = '', closingQuote, separator = ''] = label;
  const start = label.index + whole.length;
  if (separator === '=') return isSecretName(name, true) || name === 'PASS';
  if (!isSecretName(name)) return false;
  // A list of arguments in code: `["--token", "x"]`.
  if (separator.startsWith(',')) return /^-.*["'], ?\\*["'][^-]/.test(whole + text.slice(start, start + 9));
  if (!/[:=]/.test(separator)) {
    if (name.startsWith('-')) return text[start] !== '-' || (text[start + 1] !== '-' && looksRandom(text, start));
    return /^(?:password|passwd|token)$/i.test(name) && looksRandom(text, start);
  }
  if (closingQuote) return true;
  // Not a script, an image or a place: `test:auth:unit`, `api-key:latest`.
  if (separator === ':') return /["'{]/.test(text[label.index - 1] ?? '') || /^-|^x-|password$/i.test(name);
  // One everyday word before a colon may be prose: `auth: fix login`, `Unexpected token: x`.
  const isEverydayWord = /^(?:key|token|auth|pass|secrets?|credentials?|cookies?|sig|signature|authorization)$/i.test(
    name,
  );
  const isHeader = /(?:-H|header) ?["']$/.test(text.slice(Math.max(0, label.index - 8), label.index));
  return !isEverydayWord || isHeader || /["']/.test(text[start] ?? '') || looksRandom(text, start);
}

export function labelledSecrets(text: string): Span[] {
  if (!hasCue(text, NAME_CUES)) return [];
  const spans: Span[] = [];
  const labels = new RegExp(LABEL);
  for (let label = labels.exec(text); label; label = labels.exec(text)) {
    const span = labelsSecret(text, label) ? valueAt(text, labels.lastIndex) : undefined;
    if (!span) continue;
    spans.push(span);
    labels.lastIndex = span.end;
  }
  return spans;
}
