// What is being typed in a hook's script. The code is half-written then, so this reads the text before the cursor and
// uses no parser. Shell, Python and JavaScript spell field access and object literals alike enough for one reader.

export type ScriptLanguage = 'shell' | 'python' | 'javascript';

/** `path` holds the keys on the way. `isRooted`: they start at the top of the payload or the answer. */
export type ScriptCursor = { path: string[]; isQuoted: boolean } & (
  { kind: 'member'; isRooted: boolean } | { kind: 'key'; isRooted: boolean } | { kind: 'value' }
);

const LOOK_BACK = 4000;
const MAX_STEPS = 6;

const KEYED = String.raw`(?:\??\.)?\[["'](\w+)["']\]|\.get\(["'](\w+)["'](?:, *\{\})?\)`;
const STEP = new RegExp(String.raw`(?:${KEYED}|[?!]?\.(\w+))$`);
const OPEN_STEP = /(?:(?:(?:\?\.)?\[|\.get\()(["'])|\??\.)$/;
const FALLBACK = / *(?:or|\?\?|\|\|) *\{\} *$/;
const READS_PAYLOAD = /stdin|\(0\b|^(?:json\.loads|JSON\.parse)\(\w+\)/i;
/** A quoted word that starts with a dot, or a filter's next path. */
const JQ_PATH = /(?:["']|\bjq\b.*[\s(|[,:])((?:\.\w+\??)*)\.$/;
const KEY_BEFORE = /(\w+)\\?["']?\]?\s*[:=]\s*$/;
const PRINTS_JSON = /(?:dumps?\(|stringify\(|(?:echo|printf|jq)\b.*\s?["']|<<-?\s*["']?\w+["']?\s*\n)\s*$/;

/** The variable that an expression starts from, and the keys that it reads. */
function chainEnding(text: string): { variable?: string; keys: string[] } {
  const keys: string[] = [];
  let rest = text.slice(-200);
  for (let count = 0; count < MAX_STEPS; count++) {
    const step = STEP.exec(rest);
    if (!step) break;
    keys.unshift(step[1] ?? step[2] ?? step[3] ?? '');
    rest = rest.slice(0, step.index);
  }
  return { variable: /\w+$/.exec(rest)?.[0], keys };
}

/** Follows a variable back through its assignments. */
function memberOf(expression: string, text: string, depth = 0): { path: string[]; isRooted: boolean } {
  const { variable, keys } = chainEnding(expression);
  if (!variable || depth === MAX_STEPS) return { path: keys, isRooted: false };
  const assignment = new RegExp(String.raw`(?<![\w.])${variable}(?::[^=\n]{1,80})? *= (?:await )?(.{1,200})`, 'g');
  const values = Array.from(text.matchAll(assignment), ([, value = '']) => value.replace(/;?\s*$/, ''));
  const isRead = new RegExp(String.raw`\b${variable}\W{1,3}(?:get\W{2})?(?:tool_name|tool_input|hook_event_name)\b`);
  if (values.some((value) => READS_PAYLOAD.test(value)) || isRead.test(text)) return { path: keys, isRooted: true };
  const source = values[0] && memberOf(values[0].replace(FALLBACK, ''), text, depth + 1);
  return source && source.isRooted
    ? { path: [...source.path, ...keys], isRooted: true }
    : { path: [variable, ...keys], isRooted: false };
}

/** Where the innermost object literal that is still open starts. */
function openBrace(text: string): number | undefined {
  let depth = 0;
  for (let index = text.length - 1; index >= 0; index--) {
    if (text[index] === '}') depth++;
    else if (text[index] === '{' && depth-- === 0) return index;
  }
  return undefined;
}

function keyCursor(before: string, isQuoted: boolean): ScriptCursor | undefined {
  const brace = /[{,]\s*$/.test(before.slice(-200)) ? openBrace(before) : undefined;
  if (brace === undefined) return undefined;
  const lead = before.slice(Math.max(0, brace - 200), brace);
  const key = KEY_BEFORE.exec(lead)?.[1];
  const isAnswer =
    PRINTS_JSON.test(lead) || (/=\s*$/.test(lead) && /^(out|output|response|result|answer)$/.test(key ?? ''));
  return { kind: 'key', path: key && !isAnswer ? [key] : [], isRooted: isAnswer, isQuoted };
}

/** `offset` is where the word starts. */
export function scriptCursor(text: string, offset: number, language: ScriptLanguage): ScriptCursor | undefined {
  const before = text.slice(Math.max(0, offset - LOOK_BACK), offset);
  const line = before.slice(before.lastIndexOf('\n') + 1).slice(-300);
  const filter = language === 'shell' ? JQ_PATH.exec(line) : null;
  if (filter) return { kind: 'member', path: filter[1]?.match(/\w+/g) ?? [], isRooted: true, isQuoted: true };
  const step = language === 'shell' ? null : OPEN_STEP.exec(line);
  // In Python a dot leads to a dictionary's methods.
  if (step && (step[1] || language === 'javascript'))
    return { kind: 'member', ...memberOf(line.slice(0, step.index), text), isQuoted: true };

  const unquoted = before.replace(/\\?["']$/, '');
  const isQuoted = unquoted !== before;
  const key = KEY_BEFORE.exec(unquoted.slice(-200))?.[1];
  return key ? { kind: 'value', path: [key], isQuoted } : keyCursor(unquoted, isQuoted);
}
