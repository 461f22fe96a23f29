import type { ParsedScript } from 'unbash';

/** Offsets into the text given to `readShell`. Code that was unescaped on its way to `sh -c` has its whole word's span. */
export interface Span {
  start: number;
  end: number;
}

export interface WordPart extends Span {
  kind: 'literal' | 'glob' | 'braces' | 'tilde' | 'variable' | 'substitution' | 'arithmetic';
  text: string;
  value: string | undefined;
  quote: 'none' | 'single' | 'double';
  /** A variable's name, without `$` or braces. */
  name?: string;
}

export interface ShellWord extends Span {
  /** As written, quotes included. */
  text: string;
  /** What the program receives, when every part is known. Globs stay unexpanded. */
  value: string | undefined;
  /** `value`, or failing that the same with the unknown parts as written: `$OUT/report.txt`. */
  approximate: string;
  /** The shell would match it against file names. */
  glob: boolean;
  parts: WordPart[];
  /** The commands whose output goes into it, directly or through a variable. */
  substitutions: ShellCommand[];
}

export interface ShellAssignment {
  name: string;
  value: ShellWord;
}

export interface ShellRedirect extends Span {
  operator: string;
  descriptor: number | undefined;
  /** `text` is a heredoc or here-string, and `descriptor` is a copy such as `2>&1`. */
  kind: 'read' | 'write' | 'text' | 'descriptor';
  /** The file, the descriptor, or the text itself. */
  target: ShellWord;
}

/** A program that only starts another, such as `sudo -u me` or `npx`. */
interface ShellWrapper {
  name: string;
  words: ShellWord[];
}

/**
 * What the whole text's exit status says about one command:
 * - `same`: it runs last and its status is the text's (an earlier link of an `&&` chain may still fail first).
 * - `success`: status 0 proves that it succeeded, but a failure may be a later command's.
 * - `masked`: nothing, as after `|`, `||`, `;`, `&` or `!`.
 */
export type StatusLink = 'same' | 'success' | 'masked';

/** A list that shares its tail, since each link of a long chain has all the earlier ones before it. */
interface Prerequisites {
  commands: ShellCommand[];
  earlier: Prerequisites | undefined;
}

export interface ShellCommand extends Span {
  /** The program's base name behind any wrappers, without `.exe`. Undefined when unknown, or when there is no program. */
  name: string | undefined;
  program: ShellWord | undefined;
  args: ShellWord[];
  /** Every word from the first wrapper on. */
  words: ShellWord[];
  wrappers: ShellWrapper[];
  /** `A=1 cmd`, `env A=1 cmd`, or a line that only assigns. */
  assignments: ShellAssignment[];
  redirects: ShellRedirect[];
  /** The text on its standard input, when a heredoc, here-string or `echo |` spells it out. */
  input: ShellWord | undefined;
  /** Undefined when no starting folder was given, or after a `cd` to an unknown place. */
  cwd: string | undefined;
  pipeline: { index: number; length: number };
  /** The commands of the pipeline stage before its own. */
  pipedFrom: ShellCommand[];
  status: StatusLink;
  /** What must succeed for it to start, by `&&` or `if`. */
  prerequisites: Prerequisites | undefined;
  /** The line may pass over it. */
  conditional: boolean;
  /** In a trap or an open-ended loop, so commands that are listed after it may run before it. */
  unordered: boolean;
  background: boolean;
  /** Inside `$(…)`, backticks or `<(…)`. */
  substituted: boolean;
  /** The `sh -c`, `eval`, `trap`, `find -exec` or function call that starts it. */
  parent: ShellCommand | undefined;
  /** It only runs shell code, whose commands follow it in the list. */
  expanded: boolean;
}

export interface ShellError {
  message: string;
  offset: number;
}

/** Shell code that runs in a command's place, in a process of its own. */
export interface Expansion {
  code: string;
  cwd: string | undefined;
  args: ShellWord[];
}

export interface ShellOptions {
  cwd?: string;
  /** Variables taken as known. `HOME` also resolves `~`. */
  env?: Readonly<Record<string, string | undefined>>;
  /** What a substituted command would print, where the caller knows. */
  outputOf?: (command: ShellCommand) => string | undefined;
  /** What a command stands for, where the caller knows. */
  expand?: (command: ShellCommand) => Expansion | undefined;
}

export interface ShellReading {
  /** In running order: a substitution comes before the command that uses it. */
  commands: ShellCommand[];
  errors: ShellError[];
  /** A limit was reached, so `commands` is incomplete. `errors` names the limit. */
  truncated: boolean;
  /** unbash's tree, unless the text was too long to parse. */
  tree: ParsedScript | undefined;
}
