// Secrets that only their place in a command gives away: `redis-cli -a x`, `gh secret set NAME --body x`.
import { hasCue, isSecretName, valueAt, type Span } from './secret-labels';

interface Usage {
  cues: string;
  /** Found in a simple command. */
  command: RegExp;
  /** In the rest of that command, each match ends where a secret starts. */
  before: RegExp;
}

const USAGES: Usage[] = [
  {
    cues: 'mysql mariadb 7z rar',
    command: /\b(?:mysql\w{0,8}|mariadb[\w-]{0,8}|7z[az]?|(?:un)?rar)(?=\s)/,
    before: /\s["']?-p(?:(?=\S)|\s+(?=[^\s-]{0,64}\d))/g,
  },
  {
    cues: '-u -proxy-user',
    command: /^/,
    before: /\s(?:-u|--user|--proxy-user)(?: +|=)?["']?(?!\d+:|\$\()[^\s:]{1,100}:(?!\/\/)/gi,
  },
  { cues: 'sshpass', command: /\bsshpass(?=\s)/, before: /^\s+(?:-[^p]\s+)?-p\s*/g },
  {
    cues: 'login signin mongo twine cypher',
    command: /\s(?:login|signin)(?=\s)|\b(?:mongo\w{0,8}|twine|cypher-shell)(?=\s)/,
    before: /\s-p(?:\s+|=)?/g,
  },
  {
    cues: 'sqlcmd bcp zip mosquitto ipmitool',
    command: /\b(?:sqlcmd|bcp|(?:un)?zip|mosquitto_\w{3}|ipmitool)(?=\s)/,
    before: /\s-P\s*/g,
  },
  { cues: '-cli', command: /\b(?:redis|valkey)-cli(?=\s)/, before: /\s(?:-a|auth)\s+/gi },
  {
    cues: 'ldap security',
    command: /\bldap[a-z]{3,6}(?=\s)|\bsecurity\s+(?:add-|\w{1,8}-keychain)/,
    before: /\s-[wp]\s+(?!-)/g,
  },
  { cues: 'ssh-keygen', command: /\bssh-keygen(?=\s)/, before: /\s-[NP]\s*/g },
  { cues: 'openssl nuget', command: /\bopenssl(?=\s)|\bnuget\s+push(?=\s)/, before: /\s-[kK]\s+/g },
  { cues: 'curl', command: /\bcurl(?=\s)/, before: /\s-[a-zA-Z]{0,6}b\s*(?=["']?[\w.-]{1,100}=)/g },
  { cues: 'http xh', command: /\b(?:https?|xh)(?=\s)/, before: /\s-a\s+[^\s:]{1,100}:/g },
  { cues: 'client', command: /\b(?:smbclient|rpcclient)(?=\s)/, before: /\s-U\s*[^\s%]{1,100}%/g },
  { cues: 'htpasswd', command: /\bhtpasswd\s+-[a-zA-Z]{0,4}b/, before: /\s(?=(?:\S+|"[^"]*"|'[^']*')\s*$)/g },
  {
    cues: 'vault bao cargo',
    command: /\b(?:vault|bao|cargo)\s+(?:login|operator\s+unseal)(?=\s)/,
    before: /^\s+(?![-\s])/g,
  },
  { cues: 'http-basic', command: /\bconfig\s+http-basic\./, before: /^\S+\s+\S+\s+/g },
  { cues: 'securestring', command: /\bConvertTo-SecureString(?=\s)/i, before: /^\s+(?![-\s])|\s-String\s+/gi },
  // Whatever goes into a store of secrets is one, under any name.
  {
    cues: 'secret variable put-parameter vault bao',
    command:
      /\b(?:secrets?|variable)[ :]+(?:set|put|create|add|update)\b|\bcreate\s+secret\b|\b(?:secretsmanager|put-parameter)\b|\b(?:vault|bao)\s+(?:kv\s+(?:put|patch)|write)\b/,
    before: /\s(?:--(?:body|value|data)(?:\s+|=)|-[bv](?:\s+|=)?)|(?:\s|--from-literal=)["']?\w[\w.-]{0,100}=/g,
  },
  {
    cues: 'secret glab',
    command: /\b(?:secrets|glab\s+variable)\s+set(?=\s)|\bconfig\s+set\s+--secret(?=\s)/,
    before: /^\s+[^\s=-][^\s=]*\s+(?![-\s<])/g,
  },
];

/** Commands that take a setting's name and then its value. */
const SETS_A_VALUE = /(?:^|[\s"':])(?:set|setx|setenv|config|configure|ENV)(?=\s)/;
const READS_SECRET_INPUT =
  /--(?:password|token|passphrase)-(?:stdin|fd)\b|--with-(?:token|api-key)\b|\bsudo\s+-\w{0,3}S|\bchpasswd\b|\bpasswd\s+--stdin|\bsecrets?\s+(?:set|put|create|versions\s+add)\b|\bvercel\s+env\s+add\b/;
const PRINTS = /\b(?:echo|printf)\s+(?:-\w+\s+|["']?%s(?:\\n)?["']?\s+)?/;

const SIMPLE_COMMAND = /(?:[^;&|\n"'\\]+|"[^"]*"|'[^']*'|\\[^]?|["'])+/g;

/** Where secrets start in a simple command. */
function secretStarts(command: string): number[] {
  const after = (found: RegExpExecArray | null, before: RegExp): RegExpExecArray[] =>
    found ? [...command.slice(endOf(found)).matchAll(before)] : [];
  const starts = USAGES.filter(({ cues }) => hasCue(command, cues)).flatMap((usage) => {
    const found = usage.command.exec(command);
    return after(found, usage.before).map((match) => endOf(found) + endOf(match));
  });
  const setter =
    !hasCue(command, 'set config env') || /^\s*git\s+(?!config\b|-|\s)/.test(command)
      ? null
      : SETS_A_VALUE.exec(command);
  const settings = after(setter, /(?<=\s)([^\s=-][^\s=]*)\s+(?![-\s])/g).filter(([, name = '']) =>
    isSettingOfSecret(name),
  );
  return [...starts, ...settings.map((match) => endOf(setter) + endOf(match))];
}

const endOf = (match: RegExpExecArray | null): number => (match ? match.index + match[0].length : 0);

/** Not a subcommand such as `auth`, nor a file such as `src/token.ts`. */
function isSettingOfSecret(name: string): boolean {
  if (/^(?:auth|secrets?|key|credentials?)$/.test(name)) return false;
  return (
    /^[\w-]+-(?:token|oauth)\./.test(name) ||
    isSecretName(name.slice(name.lastIndexOf(':') + 1), /^[A-Z\d_]+$/.test(name))
  );
}

export function commandSecrets(text: string): Span[] {
  const starts: number[] = [];
  const feedsInput = hasCue(text, 'echo printf <<<');
  let previous: RegExpExecArray | undefined;
  for (const match of text.matchAll(SIMPLE_COMMAND)) {
    const [command] = match;
    for (const start of secretStarts(command)) starts.push(match.index + start);
    if (feedsInput && READS_SECRET_INPUT.test(command)) {
      const hereString = /<<<\s*/.exec(command);
      // Inside another command's quotes, the whole pipeline is one match.
      const source = previous && text[match.index - 1] === '|' ? previous : match;
      const printed = PRINTS.exec(source[0]);
      if (hereString) starts.push(match.index + endOf(hereString));
      else if (printed) starts.push(source.index + endOf(printed));
    }
    previous = match;
  }
  const spans: Span[] = [];
  for (const start of starts.sort((one, other) => one - other)) {
    const span = start >= (spans.at(-1)?.end ?? 0) ? valueAt(text, start) : undefined;
    if (span) spans.push(span);
  }
  return spans;
}
