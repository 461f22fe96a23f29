// Secrets are told by their form, by the name that labels them, or by their place in a command. The text may be a
// command inside another's quotes, or half of one, so it is scanned, not parsed. Each scan is linear.
import { commandSecrets } from './secret-commands';
import { hasCue, isSecretName, labelledSecrets, type Span } from './secret-labels';

const MASK = '***';
const SECRET_VARIABLE = /key|token|secret|passw|passphrase|credential|auth|cookie|_pwd|(?:pass|_pw|_pat)$|dsn/i;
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

const MAY_HOLD_TOKEN = /\S{15}|-----BEGIN/;

/** Each ends in the secret, which follows its first group. */
const FIXED_PLACES: [cues: string, place: RegExp][] = [
  [
    'cookie',
    /(\b(?:set-)?cookie\\*["']?: *\\*["']?)[^\s"';\\=]+=(?:"[^\s"]+"|[^\s"';]*)(?:; *[^\s"';=]+=(?:"[^\s"]+"|[^\s"';]*))*/gi,
  ],
  ['authorization', /(authorization\\*["']?: *\\*["']?(?:[a-z][\w-]{2,20} +(?=[^\s"'-]))?)[^\s"'\\]+/gi],
  ['bearer', /(\bbearer +)[\w.~+/=-]{8,}/gi],
  ['://', /(https?:\/\/)(?=[a-z_-]{0,100}\d)[\w-]{20,200}(?=(?::[\w*-]{0,20})?@)/gi],
  ['://', /(:\/\/[^\s:/@]{0,100}:)[^\s/"']{1,200}(?=@)/g],
  [
    'identified password',
    /(\b(?:identified (?:with \w{1,40} )?by|(?:with|encrypted|login|user \S{1,64}) password) +\\?['"])[^'"\\]+/gi,
  ],
  ['</', /(<(?:password|passphrase|secret|token|api-?key)>)[^<\s]+(?=<\/)/gi],
];

function withoutSpans(text: string, spans: Span[]): string {
  let masked = '';
  let done = 0;
  for (const { start, end } of spans.sort((one, other) => one.start - other.start)) {
    if (start >= done) masked += text.slice(done, start) + MASK;
    done = Math.max(done, end);
  }
  return masked + text.slice(done);
}

/** Hides the environment's secrets, known token forms, and values that a label or a command marks as secret. */
export function maskSecrets(text: string, env: NodeJS.ProcessEnv): string {
  let masked = text;
  for (const name of Object.keys(env).filter((candidate) => SECRET_VARIABLE.test(candidate))) {
    const value = env[name] ?? '';
    if (value.length >= SHORTEST_SECRET) masked = masked.replaceAll(value, MASK);
  }
  for (const shape of MAY_HOLD_TOKEN.test(masked) ? Object.values(TOKEN_SHAPES) : [])
    masked = masked.replace(new RegExp(shape, 'g'), MASK);
  for (const [cues, place] of FIXED_PLACES) if (hasCue(masked, cues)) masked = masked.replace(place, `$1${MASK}`);
  return withoutSpans(masked, [...labelledSecrets(masked), ...commandSecrets(masked)]);
}

/** The same for a field of structured data, whose name may be its only label. */
export function maskField(name: string, value: string, env: NodeJS.ProcessEnv): string {
  return isSecretName(name) ? MASK : maskSecrets(value, env);
}
