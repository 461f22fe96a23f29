// A parser for jq's filters. Labels, modules and destructuring are beyond it, and such a filter counts as unknown.
import type { Span } from '../../../base/shell/shell.bundle';
import type { Scalar } from '../values';

export type Filter = Span &
  (
    | { type: 'identity' }
    | { type: 'literal'; value: Scalar }
    | { type: 'string'; parts: Filter[] }
    | { type: 'variable'; name: string }
    | { type: 'index'; of: Filter; key: Filter | undefined }
    | { type: 'array'; items: Filter | undefined }
    | { type: 'object'; entries: { key: Filter; value: Filter }[] }
    | { type: 'call'; name: string; args: Filter[] }
    | { type: 'binary'; operator: string; left: Filter; right: Filter }
    | { type: 'bind'; name: string; value: Filter; body: Filter }
    | { type: 'define'; name: string; params: string[]; value: Filter; body: Filter }
    | { type: 'if'; test: Filter; yes: Filter; no: Filter }
  );

const TOKEN = /\.?[A-Za-z_]\w*|[$@]\w+|\d+(?:\.\d+)?|\/\/=?|[|+\-*/%=!<>]=|[^]|$/y;
const BLANK = /(?:\s|#.*)*/y;
const LEVELS = ['|', ',', '//', '= |= += -= *= /= //=', 'or', 'and', '== != < <= > >=', '+ -', '* / %'];
const PRECEDENCE = new Map(
  LEVELS.flatMap((level, index) => level.split(' ').map((operator) => [operator, index] as const)),
);
const CONSTANTS = new Map<string, Scalar>([
  ['true', true],
  ['false', false],
  ['null', null],
]);
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r' };
const UNOPENED = 'a bracket closes nothing';

class Parser {
  private offset = 0;

  constructor(private readonly text: string) {}

  whole(): Filter {
    const filter = this.peek() === '' ? this.identity() : this.expression();
    if (/^[)\]}]$/.test(this.peek())) throw new SyntaxError(UNOPENED);
    this.expect('');
    return filter;
  }

  private peek(): string {
    BLANK.lastIndex = this.offset;
    this.offset += BLANK.exec(this.text)?.[0].length ?? 0;
    TOKEN.lastIndex = this.offset;
    return TOKEN.exec(this.text)?.[0] ?? '';
  }

  private take(): string {
    const token = this.peek();
    this.offset += token.length;
    return token;
  }

  private accept(token: string): boolean {
    return this.peek() === token && this.take() === token;
  }

  private expect(token: string): void {
    if (!this.accept(token)) throw new SyntaxError(this.peek());
  }

  private from(start: number): Span {
    return { start, end: this.offset };
  }

  private identity(): Filter {
    return { type: 'identity', ...this.from(this.offset) };
  }

  /** In an object, a comma ends the value. */
  private expression(lowest = 0, isMember = false): Filter {
    if (this.accept('def')) return this.definition();
    let left = this.postfix();
    if (this.accept('as')) {
      const name = this.take();
      this.expect('|');
      return { type: 'bind', name, value: left, body: this.expression(0, isMember), ...this.from(left.start) };
    }
    for (;;) {
      const operator = this.peek();
      const level = PRECEDENCE.get(operator);
      if (level === undefined || level < lowest || (isMember && operator === ',')) return left;
      this.take();
      const right = this.expression(level + 1, isMember);
      left = { type: 'binary', operator, left, right, start: left.start, end: right.end };
    }
  }

  private definition(): Filter {
    const [start, name, params] = [this.offset, this.take(), [] as string[]];
    if (this.accept('(')) {
      do params.push(this.take());
      while (this.accept(';'));
      this.expect(')');
    }
    this.expect(':');
    const value = this.expression();
    this.expect(';');
    return { type: 'define', name, params, value, body: this.expression(), ...this.from(start) };
  }

  private postfix(): Filter {
    let of = this.term();
    for (;;) {
      const token = this.peek();
      const start = this.offset;
      let key: Filter | undefined;
      if (this.accept('?')) continue;
      if (/^\.\w/.test(token)) key = { type: 'literal', value: this.take().slice(1), ...this.from(start) };
      else if (this.accept('.')) {
        if (this.peek() !== '"') continue;
        key = this.term();
      } else if (this.accept('[')) key = this.subscript();
      else return of;
      of = { type: 'index', of, key, ...this.from(of.start) };
    }
  }

  private subscript(): Filter | undefined {
    if (this.accept(']')) return undefined;
    const key = this.peek() === ':' ? this.identity() : this.expression();
    const isSlice = this.accept(':');
    if (isSlice && this.peek() !== ']') this.expression();
    this.expect(']');
    return isSlice ? { type: 'call', name: 'slice', args: [], ...this.from(key.start) } : key;
  }

  private term(): Filter {
    if (this.peek().startsWith('.')) return this.identity();
    const start = this.offset;
    const token = this.take();
    if (token === '"') return this.string(start);
    if (token === '{') return this.object(start);
    if (token === 'if') return this.conditional(start);
    if (token === '(' || token === '[') {
      const inner = this.peek() === ']' ? undefined : this.expression();
      this.expect(token === '(' ? ')' : ']');
      return token === '(' && inner ? inner : { type: 'array', items: inner, ...this.from(start) };
    }
    if (token === 'try' || token === '-') {
      const body = this.postfix();
      if (this.accept('catch')) this.postfix();
      return token === 'try' ? body : { type: 'call', name: 'negate', args: [body], ...this.from(start) };
    }
    if (/^\d/.test(token)) return { type: 'literal', value: Number(token), ...this.from(start) };
    if (CONSTANTS.has(token)) return { type: 'literal', value: CONSTANTS.get(token), ...this.from(start) };
    if (/^\$\w/.test(token)) return { type: 'variable', name: token, ...this.from(start) };
    if (!/^@?\w/.test(token) || /^(label|import|include)$/.test(token)) throw new SyntaxError(token);
    // A format escapes what the string puts in, which stays as unknown as it was.
    if (token.startsWith('@') && this.peek() === '"')
      return { type: 'call', name: 'format', args: [this.term()], ...this.from(start) };
    const args: Filter[] = [];
    if (token === 'reduce' || token === 'foreach') {
      args.push(this.postfix());
      this.expect('as');
      this.take();
    }
    if (this.accept('(')) {
      do args.push(this.expression());
      while (this.accept(';'));
      this.expect(')');
    }
    return { type: 'call', name: token, args, ...this.from(start) };
  }

  private conditional(start: number): Filter {
    const test = this.expression();
    this.expect('then');
    const yes = this.expression();
    if (this.accept('elif')) return { type: 'if', test, yes, no: this.conditional(this.offset), ...this.from(start) };
    const no = this.accept('else') ? this.expression() : this.identity();
    this.expect('end');
    return { type: 'if', test, yes, no, ...this.from(start) };
  }

  private object(start: number): Filter {
    const entries: { key: Filter; value: Filter }[] = [];
    while (!this.accept('}')) {
      const token = this.peek();
      const keyStart = this.offset;
      const key: Filter = /^\$?\w/.test(token)
        ? { type: 'literal', value: this.take().replace('$', ''), ...this.from(keyStart) }
        : this.term();
      const span = this.from(keyStart);
      const shorthand: Filter = token.startsWith('$')
        ? { type: 'variable', name: token, ...span }
        : { type: 'index', of: { type: 'identity', ...span }, key, ...span };
      entries.push({ key, value: this.accept(':') ? this.expression(0, true) : shorthand });
      if (this.peek() !== '}') this.expect(',');
    }
    return { type: 'object', entries, ...this.from(start) };
  }

  private string(start: number): Filter {
    const parts: Filter[] = [];
    let value = '';
    for (let character; (character = this.text[this.offset++]) !== '"';) {
      if (character === undefined) throw new SyntaxError('');
      const escaped = character === '\\' ? (this.text[this.offset++] ?? '') : undefined;
      if (escaped === '(') {
        parts.push({ type: 'literal', value, ...this.from(start) }, this.expression());
        this.expect(')');
        value = '';
      } else value += escaped === undefined ? character : (ESCAPES[escaped] ?? escaped);
    }
    const last: Filter = { type: 'literal', value, ...this.from(start) };
    return parts.length > 0 ? { type: 'string', parts: [...parts, last], ...this.from(start) } : last;
  }
}

/** The problem, for a filter that is certainly wrong. Undefined for one that cannot be read. */
export function parseFilter({ text }: { text: string }): Filter | string | undefined {
  try {
    return new Parser(text).whole();
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    if (error.message === UNOPENED) return UNOPENED;
    // Any other message is the token at which the parser stopped.
    return error.message === '' && !/\bdef\b/.test(text) ? 'the filter ends too early' : undefined;
  }
}
