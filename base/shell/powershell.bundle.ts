// Rewrites PowerShell as the POSIX commands that would touch the same files, so that one reader and one set of rules
// serve both. The result is only ever read: it keeps commands, paths and pipes, and drops the rest of the meaning.
import { MEGABYTE } from '../text-file';
import { asPosixCommand, type Word } from './cmdlets';
import type { Span } from './types';

const MAX_TOKENS = 20_000;
const MAX_DEPTH = 50;

const QUOTED = /'[^']*'?|"[^"`]*(?:`[^][^"`]*)*"?/.source;
const TOKEN = new RegExp(
  [
    /(?<ignored>[ \t\r]+|`\r?\n|<#[^]*?(?:#>|$)|#.*|[\d*]>&\d)/.source,
    /(?<text>@(?<quote>['"])\r?\n[^]*?(?:\n\k<quote>@|$))/.source,
    /(?<open>[$@]?\(|@?\{)|(?<close>[)}](?:\.\w+)*)|(?<end>&&|\|\||[;\n])|(?<pipe>\|\s*)|(?<call>&)/.source,
    /(?<comma>,\s*)|(?<redirect>[\d*]?>>?)|\$(?<assigned>(?:env:)?\w+)[ \t]*=/.source,
    /-[a-z]+:(?!\$(?:true|false))/.source,
    `(?:${QUOTED}|${/\$\{[\w:]+\}|`[^]?|[^\s'"`(){};|&,>]/.source})+|[^]`,
  ].join('|'),
  'gi',
);
const EXPANSION = /`([^])|\$\(([^()]*)\)|\$\{([\w:]+)\}|\$((?:env:)?\w+)|[^`$]+|[^]/gi;

/** Cmdlets expand `*` themselves, quoted or not, and take either slash. */
const literal = (text: string): string =>
  text.replace(/[^*]+/g, (run) => `'${run.replaceAll('\\', '/').replaceAll("'", `'"'"'`)}'`);

/** PowerShell ignores a name's case. Its own variables go in lower case, away from the environment's. */
function variableName(name: string): string {
  if (name === '_') return 'psitem';
  return /^(env:|home$|pwd$)/i.test(name) ? name.replace(/^env:/i, '').toUpperCase() : name.toLowerCase();
}

function expanded(text: string): string {
  return text.replace(EXPANSION, (plain, escaped?: string, code?: string, braced?: string, bare?: string) => {
    const variable = braced ?? bare;
    if (code !== undefined) return `"$(${asPosix(code) ?? ''})"`;
    return variable ? `"\${${variableName(variable)}}"` : literal(escaped === 'n' ? '\n' : (escaped ?? plain));
  });
}

function readWord(text: string): Word {
  const pieces = text.replace(/^(['"]?)~(?=[\\/'"]|$)/, '${HOME}$1').match(new RegExp(`${QUOTED}|[^'"]+`, 'g')) ?? [];
  const posix = pieces.map((piece) =>
    piece.startsWith("'") ? literal(piece.replace(/^'|'$/g, '')) : expanded(piece.replace(/^"|"$/g, '')),
  );
  return { text, posix: posix.join('') || "''" };
}

/** The statements of a script, or of one pair of brackets in it. */
class Block {
  private code = '';
  /** What joins the next statement to the code so far. */
  private joint = '';
  private stages: Word[][] = [[]];
  private redirects = '';
  private assigned: string | undefined;
  private next: 'item' | 'target' | undefined;

  /** Code in braces may run any number of times. */
  constructor(private readonly inBraces = false) {}

  take(text: string, kinds: Record<string, string | undefined>): void {
    if (kinds.end) this.endStatement(text.length === 2 ? ` ${text} ` : '\n');
    else if (kinds.pipe) this.stages.push([]);
    else if (kinds.comma) this.next = 'item';
    else if (kinds.redirect) this.next = 'target';
    else if (kinds.assigned) this.assigned = kinds.assigned;
    else if (kinds.text) this.add({ text, posix: literal(text.replace(/^@.\r?\n|\r?\n['"]@$/g, '')) || "''" });
    else if (!kinds.ignored) {
      // After a command, `&` ends it; before one, it calls it.
      if (kinds.call && this.stages.at(-1)?.length) this.endStatement();
      this.add(readWord(text));
    }
  }

  add(word: Word): void {
    const words = this.stages.at(-1) ?? [];
    const last = words.at(-1);
    if (this.next === 'target') this.redirects += ` > ${word.posix}`;
    else if (this.next === 'item' && last) last.posix += ` ${word.posix}`;
    else words.push(word);
    this.next = undefined;
  }

  finish(): string {
    this.endStatement();
    return this.inBraces ? `while :; do :\n${this.code}\ndone` : this.code;
  }

  private endStatement(joint = '\n'): void {
    const stages = this.stages.filter((words) => words.length > 0);
    const commands = stages.map((words, index) => asPosixCommand(words, index, stages.length));
    const pipeline = commands.join(' | ') + this.redirects;
    if (pipeline) {
      this.code += this.joint + (this.assigned ? `export ${variableName(this.assigned)}="$(${pipeline})"` : pipeline);
      this.joint = joint;
    }
    this.stages = [[]];
    this.redirects = '';
    this.assigned = this.next = undefined;
  }
}

/** Undefined for a script that is too long or too deeply nested to read. */
export function asPosix(script: string): string | undefined {
  if (script.length > MEGABYTE) return undefined;
  let tokens = 0;
  const outer: Block[] = [];
  let block = new Block();
  const close = (): void => {
    const posix = `"$(${block.finish()})"`;
    block = outer.pop() ?? block;
    block.add({ text: '(', posix });
  };
  for (const { 0: text, groups = {} } of script.matchAll(TOKEN)) {
    if (++tokens > MAX_TOKENS || outer.length > MAX_DEPTH) return undefined;
    if (groups.open) {
      outer.push(block);
      block = new Block(text === '{');
    } else if (!groups.close) block.take(text, groups);
    else if (outer.length > 0) close();
  }
  while (outer.length > 0) close();
  return block.finish();
}

export interface Token extends Span {
  kind: 'word' | 'assignment' | 'end' | 'pipe' | 'other';
  text: string;
  /** As a word stands in what `asPosix` gives. */
  posix: string;
}

/** The tokens of a script, less its spaces and comments. */
export function tokensOf(script: string): Token[] {
  return [...script.matchAll(TOKEN)].flatMap(({ 0: text, index: start, groups = {} }): Token[] => {
    if (groups.ignored) return [];
    const isWord = Object.values(groups).every((group) => group === undefined);
    const kind = isWord ? 'word' : groups.assigned ? 'assignment' : groups.end ? 'end' : groups.pipe ? 'pipe' : 'other';
    return [{ kind, text, start, end: start + text.length, posix: isWord ? readWord(text).posix : '' }];
  });
}
