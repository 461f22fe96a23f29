// The settings, besides hooks, through which a repository makes Claude Code run something.
import type { Manifest } from '../manifests/manifest';
import { membersOf, nodeAt, stringAt } from '../../base/syntax/tree';

const COMMAND_SETTINGS =
  /^(?:statusLine|subagentStatusLine|fileSuggestion|\w+Helper|(?:aws|gcp)AuthRefresh|awsCredentialExport)$/;
/** They load code into other programs, choose which program runs, or send the agent's requests elsewhere. */
const POTENT_VARIABLES =
  /^(?:(?:BASH_)?ENV|PATH|HOME|SHELL|ZDOTDIR|PROMPT_COMMAND|EDITOR|VISUAL|PAGER|NODE_(?:OPTIONS|PATH)|PYTHON(?:PATH|HOME|STARTUP)|RUBY(?:OPT|LIB)|PERL5\w+|JAVA_TOOL_OPTIONS|(?:LD|DYLD|GIT|NPM_CONFIG|BASH_FUNC)_.+|CLAUDE_(?:ENV_FILE|CODE_SHELL\w*)|ANTHROPIC_\w*BASE_URL|HTTPS?_PROXY)$/i;

export interface RunningSetting {
  file: string;
  line: number;
  /** Such as `statusLine` or `env.BASH_ENV`. */
  name: string;
  kind: 'command' | 'variable';
  value: string;
}

export function runningSettingsOf({ source, root, lines }: Manifest): RunningSetting[] {
  if (source.kind !== 'settings' || source.belongsIn) return [];
  const commands = membersOf(root).filter(({ key }) => COMMAND_SETTINGS.test(key));
  const variables = membersOf(nodeAt(root, ['env'])).filter(({ key }) => POTENT_VARIABLES.test(key));
  return [...commands, ...variables].flatMap((member): RunningSetting[] => {
    const value = stringAt(member.value) ?? stringAt(member.value, 'command');
    const kind = commands.includes(member) ? 'command' : 'variable';
    const name = kind === 'command' ? member.key : `env.${member.key}`;
    return value ? [{ file: source.file, line: lines.positionAt(member.keyRange.start).line, name, kind, value }] : [];
  });
}
