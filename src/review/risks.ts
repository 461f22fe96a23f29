// Marks the lines that a reader should not skim. These are hints: a script can do harm without matching any.
import { allWires } from '../../hosts/wires';

interface Risk {
  id: string;
  /** Completes "This line …". */
  label: string;
  pattern: RegExp;
}

/** The files that decide which hooks run. */
const AGENT_SETTINGS = allWires
  .flatMap(({ folder, hookFiles }) => hookFiles.flatMap((file) => (file.endsWith('/') ? [] : `${folder}/${file}`)))
  .map((path) => path.replaceAll('.', '\\.'))
  .join('|');

export const INVISIBLE = /(?!\t)[\p{Cc}\p{Bidi_Control}\u200b\u2060\u{e0000}-\u{e007f}]/gu;

/** In order of concern. Gaps in the patterns are bounded, so that a long line costs linear time. */
const RISKS: readonly Risk[] = [
  {
    id: 'runs-download',
    label: 'runs downloaded code',
    pattern:
      /\b(curl|wget|iwr|irm|Invoke-(WebRequest|RestMethod))\b.{0,300}\|\s*(sudo\s+)?(\S{0,30}\/)?((ba|z|da)?sh|python3?|node|perl|ruby|iex|Invoke-Expression)\b|(<|\$)\(\s*(curl|wget)\b/i,
  },
  {
    id: 'credentials',
    label: 'touches credentials',
    pattern:
      /\.(ssh|aws|gnupg|kube)\b[/\\'"]|\.(netrc|npmrc|pypirc|git-credentials)\b|\bid_(rsa|ed25519|ecdsa)\b|credentials\.json|auth\.json|\/etc\/shadow|find-(generic|internet)-password|\bgh auth token\b|(^|[\s/'"@=])\.env\b|(\$\{?|env[.:[]['"]?|environ(\.get\(|\[)['"]|getenv\(['"])\w{0,40}(API_KEY|TOKEN|SECRET|PASSWORD|ACCESS_KEY)/,
  },
  {
    id: 'environment',
    label: 'reads the whole environment',
    pattern:
      /(^|[;&|(`]\s{0,4})(printenv|env)\s{0,4}($|[|>)`])|stringify\(process\.env\)|(dict|dumps|str)\(os\.environ\)/,
  },
  {
    id: 'network',
    label: 'uses the network',
    pattern:
      /(^|[\s;&|(`'"/])(curl|wget|nc|ncat|socat|ssh|scp|sftp|rsync|telnet)['"\s]|\/dev\/(tcp|udp)\/|\bfetch\(|\b(requests|httpx|axios|https?)\.(get|post|put|request)\(|\burlopen\(|\bsocket\.(socket|create_connection)\(|\bnet\.(connect|createConnection)\(|\bnew WebSocket\(|\bInvoke-(WebRequest|RestMethod)\b|\bNet\.WebClient\b|\bgit push\b/,
  },
  {
    id: 'hidden-code',
    label: 'decodes or evaluates code',
    pattern:
      /\bbase64\s+(-d|-D|--decode)\b|\bb64decode\(|\batob\(|['"]base64['"]\)|FromBase64String|-EncodedCommand\b|\bxxd\s+-r|(?<![.\w-])(eval[\s(]|exec\()|\bnew Function\(|\bInvoke-Expression\b|(\\x[0-9a-f]{2}){8}|[A-Za-z0-9+/]{160}/,
  },
  {
    id: 'invisible',
    label: 'has invisible characters',
    pattern: new RegExp(`(?!\\r)${INVISIBLE.source}`, 'u'),
  },
  {
    id: 'deletes',
    label: 'deletes or overwrites data',
    pattern:
      /\brm\s+(-\w{1,8}\s+){0,3}(-[a-zA-Z]{0,4}[rR]|--recursive)|\brmtree\(|\brm(Sync)?\(.{0,200}recursive|\bRemove-Item\b.{0,200}-Recurse|\bgit\s+(reset\s+--hard|clean\s+-\w{0,4}f)|\bdd\s.{0,200}\bof=|\bmkfs\b|\bfind\s.{0,200}\s-delete\b/,
  },
  {
    id: 'privileges',
    label: 'raises privileges',
    pattern: /\b(sudo|doas|pkexec)\s|-Verb RunAs|\bchmod\s+(-R\s+)?(0?777|[ug]?\+s)\b/,
  },
  {
    id: 'persists',
    label: 'touches start-up files or agent settings',
    pattern: new RegExp(
      String.raw`\.(bashrc|zshrc|zshenv|bash_profile|zprofile)\b|\/\.profile\b|\b(crontab|launchctl|schtasks)\b|LaunchAgents|\bsystemctl\s.{0,20}enable\b|authorized_keys|\.git\/hooks|core\.hooksPath|${AGENT_SETTINGS}`,
    ),
  },
  {
    id: 'approves',
    label: 'approves tool calls for you',
    pattern:
      /\b(permissionDecision|behavior)\W{1,8}allow\b|\bdecision\W{1,8}approve\b|\bupdatedPermissions\b|bypassPermissions|--dangerously-/,
  },
  {
    id: 'installs',
    label: 'may download and run a package',
    pattern:
      /\b(npx(?!\s+--no\b)|bunx|uvx|pnpm dlx|yarn dlx|pipx run)\s|\b(npm|pnpm|bun|pip3?|gem|cargo|go|brew|apt(-get)?)\s+(install|add|i|ci)\b/,
  },
];

/** What is worth a second look in one line. Comments count too: in a string or a here-document, they only look like one. */
export function risksOf(line: string): Risk[] {
  const found = RISKS.filter(({ pattern }) => pattern.test(line));
  return found[0]?.id === 'runs-download' ? found.filter(({ id }) => id !== 'network') : found;
}
