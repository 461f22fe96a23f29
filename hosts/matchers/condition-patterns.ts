// The pattern of a permission rule is no regex, though people write it as one.

export const FILE_TOOLS = ['Edit', 'Write', 'Read', 'NotebookEdit'];

const REGEX_SYNTAX = /^\^|\\[sSdwb.]|\.\+|\][*+]|[\w*)]\$$/;
/** As in `rm .*`, `git.*` and `push.*--force`. In `cat .env.*` the dot may be meant. */
const ANYTHING_IN_COMMAND = /(?:^| )\.\*|^[a-z-]+\.\*|\.\*[ -]/;
const ANYTHING_IN_PATH = /^\.\*(?:$|[\w/])/;

export function looksLikeRegex(tool: string, pattern: string): boolean {
  if (tool === 'Bash') return REGEX_SYNTAX.test(pattern) || ANYTHING_IN_COMMAND.test(pattern);
  return FILE_TOOLS.includes(tool) && (REGEX_SYNTAX.test(pattern) || ANYTHING_IN_PATH.test(pattern));
}

/** The wildcard pattern that says what a regex does, if there is one. */
export function asWildcard(regex: string): string | undefined {
  const pattern = regex
    .replace(/^\^|\$$/g, '')
    .replace(/\\s[*+]?/g, ' ')
    .replace(/\\\.|\.[*+]/g, (token) => (token === '\\.' ? '.' : '*'));
  return /[\\[\](){}|+?^$]/.test(pattern) ? undefined : pattern;
}

/**
 * Whether a pattern can be read in one way only, which is the host's. A command without a wildcard is not: it matches
 * only when it has no further argument.
 */
export function isPlainPattern(tool: string, pattern: string): boolean {
  if (pattern.includes('.*') || pattern !== pattern.trim()) return false;
  if (tool === 'Bash') return /^[\w*/.=@ -]+(?::\*)?$/.test(pattern) && pattern.endsWith('*');
  // One leading slash stands for the project, not for the root of the disk.
  return FILE_TOOLS.includes(tool) && /^(?!\/[^/]|\.\w+$)[\w*/.~-]+$/.test(pattern);
}
