// Seeded hook files, each a good one with a slip or two. Every command in them is `true`, or names no program.
import fc from 'fast-check';
import type { HostId } from '../../../contract/places';
import settingShapes from '../../../hosts/claude/setting-shapes.json';
import { hosts } from '../../../hosts/hosts';

export type Pick = <Choice>(choices: readonly Choice[]) => Choice;

/** One source of choices for each case. */
export function seededPicks(count: number, seed: number): Pick[] {
  return fc
    .sample(fc.infiniteStream(fc.nat()), { numRuns: count, seed, unbiased: true })
    .map((numbers) => (choices) => choices[numbers.next().value % choices.length]!);
}

const VALUES = [
  null,
  true,
  false,
  0,
  -1,
  5,
  1.5,
  '',
  ' ',
  '30',
  'true',
  'block',
  'command',
  'http',
  'prompt',
  'bash',
  [],
  ['true'],
  [5],
  {},
  { a: 'b' },
  { a: 1 },
];
const MATCHERS = [
  undefined,
  '',
  '*',
  'Bash',
  'Edit|Write',
  'Edit, Write',
  'mcp__.*',
  'Bash(',
  '**',
  '^(?!Edit)',
  '(?i)bash',
  'a{',
  '[[:alpha:]]+',
  '\\pL',
  '(a)\\1',
  'a++',
  '\\e',
  '[]a]',
];
const FIELDS = Object.values(hosts).flatMap(({ handlers }) =>
  handlers.flatMap(({ fields }) => fields.map(({ name }) => name)),
);
const KEYS = [
  ...FIELDS,
  'type',
  'hooks',
  'matcher',
  'description',
  'enabled',
  '$schema',
  'rewakeMessage',
  'preToolUse',
  'BeforeTool',
  'Stop',
  'PreToolUse',
  'Notification',
];
/** A host acts on these at once, by running a helper or by changing which hooks it lists. */
const LIVE_SETTINGS = /Helper$|Refresh$|Export$|Wrapper$|^disableAllHooks$|^sandbox$|^remoteControl|^autoUpload/;
const SETTINGS = [
  ...Object.keys(settingShapes).filter((key) => !LIVE_SETTINGS.test(key)),
  'theme',
  'effortLevel',
  'mine',
];

export function goodHooks(pick: Pick, host: HostId, url: string): Record<string, any[]> {
  const label = () => `true ${pick([...Array(1000).keys()])}`;
  const handler = () =>
    pick([
      { type: 'command', command: label() },
      { type: 'command', command: label(), timeout: 5, statusMessage: 'Working' },
      { type: 'command', command: label(), async: true },
      { type: 'command', command: label(), onFailure: 'block' },
      { type: 'mcp_tool', server: 'none', tool: 'none' },
      { type: pick(['prompt', 'agent']), prompt: label() },
      host === 'claude' ? { type: 'http', url, headers: { Accept: 'none' } } : { type: 'command', command: label() },
    ]);
  const group = () => ({ matcher: pick(MATCHERS), hooks: Array.from({ length: pick([1, 2]) }, handler) });
  const events = [pick(['PreToolUse', 'PostToolUse', 'PermissionRequest', 'Stop']), pick(hosts[host].events).name];
  return JSON.parse(
    JSON.stringify(Object.fromEntries(events.map((event) => [event, Array.from({ length: pick([1, 2]) }, group)]))),
  );
}

function slotsOf(parent: any): { parent: any; key: string }[] {
  if (typeof parent !== 'object' || parent === null) return [];
  return Object.keys(parent).flatMap((key) => [{ parent, key }, ...slotsOf(parent[key])]);
}

/** Changes one value somewhere in a document. */
function mutate(pick: Pick, document: any): void {
  const slots = slotsOf(document);
  if (slots.length === 0) return;
  const { parent, key } = pick(slots);
  const value = parent[key];
  const fresh = () => structuredClone(pick(VALUES));
  const remove = () => (Array.isArray(parent) ? parent.splice(Number(key), 1) : delete parent[key]);
  const object = pick([document, ...slots.map((slot) => slot.parent).filter((each) => !Array.isArray(each))]);
  pick([
    () => (parent[key] = fresh()),
    () => (parent[key] = fresh()),
    () => (object[pick(KEYS)] = fresh()),
    () => (object[pick(KEYS)] = fresh()),
    remove,
    () => remove() && (Array.isArray(parent) || (parent[pick([...KEYS, key.toLowerCase(), `${key}s`])] = value)),
    () => (parent[key] = [value]),
    () => (parent[key] = { hooks: value }),
    () => (parent[key] = value?.hooks?.[0] ?? (Array.isArray(value) ? (value[0] ?? null) : value)),
    () => (document[Array.isArray(parent) ? 'extra' : key] = structuredClone(value)),
  ])();
}

/** Gives a setting that has nothing to do with hooks a value, most often of the wrong type. */
export function addSetting(pick: Pick, document: any): void {
  const key = pick(SETTINGS);
  const fields = Object.keys((settingShapes as any)[key]?.fields ?? {});
  document[key] = fields.length > 0 && pick([true, false]) ? { [pick(fields)]: pick(VALUES) } : pick(VALUES);
}

/** The document as someone might save it. */
export function saved(pick: Pick, document: unknown): string {
  const text = JSON.stringify(document, null, pick([2, '\t']));
  const lines = text.split('\n');
  const repeatable = lines.filter((line) => /^\s*"[^"]+": [^[{]+,$/.test(line));
  const repeated = repeatable.length > 0 ? pick(repeatable) : '';
  if (pick([true, true, true, false])) return text;
  return pick([
    `\uFEFF${text}`,
    lines.join('\r\n'),
    `// A note\n${text}`,
    text.replace(/\n\}$/, ',\n}'),
    text.slice(0, -pick([1, 9, 40])),
    text.replace(repeated, `${repeated}\n${repeated}`),
    text.replace('"hooks": {', '"hooks": { "Stop": [], "PreToolUse": [],'),
    text.replace('"timeout": 5', '"timeout": 5.0'),
    pick(['', ' \n', `\u00A0${text}`, `${text}\n{}`]),
  ]);
}

/** A good document with up to two slips. */
export function mutated(pick: Pick, document: object): any {
  for (let slips = pick([0, 1, 1, 1, 2]); slips > 0; slips--) mutate(pick, document);
  return document;
}
