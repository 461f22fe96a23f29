import type { DiagnosticKind } from '../checker';

/** For each kind, what a tool's rule or message must match. The first that does wins. */
export type Kinds = Partial<Record<DiagnosticKind, RegExp>>;

export function kindOf(kinds: Kinds, text: string): DiagnosticKind | undefined {
  return (Object.keys(kinds) as DiagnosticKind[]).find((kind) => kinds[kind]?.test(text));
}

/** Some parsers count this as a syntax error, so it is asked first. */
const DECLARED_TWICE =
  /\bre-?(declar|defin)|already (been )?(declared|defined|imported|exists)|duplicate|(declared|defined) (multiple times|more than once|twice)|(other|previous) (declaration|definition)|no new variables|obscured by/i;

/** How compilers commonly word each kind, for tools whose rules we don't know. */
export const COMMON_WORDING: Kinds = {
  duplicate: DECLARED_TWICE,
  syntax: /syntax|pars(e|ing) error|unexpected (token|end)|unclosed|unterminated/i,
  unused: /unused|(not|never) (used|read|accessed)/i,
  unresolved:
    /un(defined|declared|resolved|known)|not (defined|found)|(cannot|could not) (find|import)|has no |does not exist|missing|(too (many|few)|not enough|unexpected keyword) /i,
  type: /incompatible|mismatched types|not assignable|cannot use/i,
};

/** Ruff took over flake8's codes. */
export const PYTHON_LINT_CODES: Kinds = {
  syntax: /^(E9\d\d|invalid-syntax)$/,
  security: /^S\d{3}$/,
  unresolved: /^F(821|822|405)$/,
  duplicate: /^F811$/,
  unused: /^(F401|F84[12]|ARG\d+|B007|RUF059|RUF100|PYI0(18|4[679]))$/,
};

/** ESLint, Biome and oxlint name their rules alike. */
const SCRIPT_LINT_RULES: Kinds = {
  syntax: /^(parse|oxlint)$/,
  security: /security|no-(implied-)?eval|no-new-func|no-danger/,
  unresolved: /no-undef|no-unresolved|import\/named|noUndeclared|noUnresolved/,
  duplicate:
    /no-?(redeclare|dupe-(keys|class)|duplicates|duplicate-?(imports|ObjectKeys|ClassMembers))|import\/export/i,
  unused: /no-unused-(vars|imports)|noUnused/,
};

export function scriptLintKind(rule: string, message: string): DiagnosticKind | undefined {
  const kind = kindOf(SCRIPT_LINT_RULES, rule);
  return kind === 'syntax' && DECLARED_TWICE.test(message) ? 'duplicate' : kind;
}
