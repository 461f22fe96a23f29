const MASK = '***';
const SECRET_NAME = /key|token|secret|passw|passphrase|credential|auth|cookie|_pwd|_pat$|dsn/i;
const SHORTEST_SECRET = 6;

/** Credentials that can be told by their form alone, by kind. */
export const TOKEN_SHAPES: Readonly<Record<string, RegExp>> = {
  'an API key': /\b(?:sk-[\w-]{20,}|[sr]k_live_\w{16,}|AIza[\w-]{35})/,
  'a GitHub token': /\b(?:gh[pousr]_\w{30,}|github_pat_\w{30,})/,
  'a GitLab token': /\bglpat-[\w-]{20,}/,
  'an npm token': /\bnpm_[A-Za-z0-9]{30,}/,
  'a Slack token': /\bxox[abeprs]-[\w-]{10,}|hooks\.slack\.com\/services\/[\w/]{20,}/,
  'an AWS access key': /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/,
  'a JSON web token': /(?<![\w-])eyJ[\w-]{10,}\.[\w-]{10,}\.[\w-]{10,}/,
  'a private key': /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[^-]*/,
};

const VALUE = String.raw`(?:"[^"]*"?|'[^']*'?|[^\s"'&;]+)`;
const WORD = '(?:key|token|secret|password|passwd|passphrase|credentials?|auth)';

/** Each keeps its first group and masks the rest. */
const LABELLED_SECRETS = [
  String.raw`((?:authorization|cookie|[\w-]{0,30}-(?:key|token))["']?: ?["']?(?:(?:bearer|basic|token) )?)[^\s"']+`,
  String.raw`(\bbearer )[\w.~+/=-]{8,}`,
  String.raw`(${WORD}(?:_\w{0,30})?["']?(?:=|(?<=["']): ?))${VALUE}`,
  String.raw`(--[\w-]{0,30}${WORD} )${VALUE}`,
  String.raw`(\s(?:-u|--user)[ =]?["']?[^\s:]{1,100}:)[^\s"']+`,
  String.raw`(\b(?:mysql\w{0,8}|sshpass|docker login)\b.{0,200}?\s-p ?)${VALUE}`,
  String.raw`(://[^\s:/@]{0,100}:)[^\s/@]{1,200}(?=@)`,
];

/** Hides the environment's secrets, known token forms, and values labelled as secret. */
export function maskSecrets(text: string, env: NodeJS.ProcessEnv): string {
  let masked = text;
  for (const name of Object.keys(env).filter((candidate) => SECRET_NAME.test(candidate))) {
    const value = env[name] ?? '';
    if (value.length >= SHORTEST_SECRET) masked = masked.replaceAll(value, MASK);
  }
  for (const shape of Object.values(TOKEN_SHAPES)) masked = masked.replace(new RegExp(shape, 'g'), MASK);
  for (const pattern of LABELLED_SECRETS) masked = masked.replace(new RegExp(pattern, 'gi'), `$1${MASK}`);
  return masked;
}
