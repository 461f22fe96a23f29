import type { Shape } from '../../hosts/model';

/** Whether the host keeps a file that has this value in the place being probed. */
type Accepts = (value: unknown) => Promise<boolean>;

const ANY: Shape = { type: 'any' };
const SAMPLES = { null: null, boolean: true, number: 1, string: 'probe', array: [], object: {} };
/** Words that the host may take although the types do not list them. */
const UNLISTED_WORDS = ['manual', 'true', 'false'];
const FAR = 2 ** 40;

type Kind = keyof typeof SAMPLES;

const optionsOf = (shape: Shape): readonly Shape[] => (shape.type === 'union' ? shape.options : [shape]);

/** The smallest value of a shape. */
function sampleOf(shape: Shape): unknown {
  if (shape.type === 'union') return sampleOf(shape.options[0] ?? ANY);
  if (shape.type === 'string') return shape.values?.[0] ?? SAMPLES.string;
  if (shape.type === 'number') return Math.max(shape.min ?? 1, 1);
  if (shape.type !== 'object') return SAMPLES[shape.type === 'any' ? 'string' : shape.type];
  return Object.fromEntries((shape.required ?? []).map((key) => [key, sampleOf(shape.fields?.[key] ?? ANY)]));
}

/** The last whole number that is accepted on the way from one that is to one that is not. */
async function edge(inside: number, outside: number, accepts: Accepts): Promise<number> {
  if (Math.abs(inside - outside) <= 1) return inside;
  const middle = Math.trunc((inside + outside) / 2);
  return (await accepts(middle)) ? edge(middle, outside, accepts) : edge(inside, middle, accepts);
}

async function probeNumber(accepts: Accepts): Promise<Shape> {
  for (const inside of [1, 100, 10_000, 200_000]) {
    if (!(await accepts(inside))) continue;
    const integer = !(await accepts(inside - 0.5)) && !(await accepts(inside + 0.5));
    const min = (await accepts(-1)) ? undefined : await edge(inside, -1, accepts);
    const max = (await accepts(FAR)) ? undefined : await edge(inside, FAR, accepts);
    if (min === 1 && (await accepts(0.5))) return { type: 'number', above: 0, max };
    return { type: 'number', integer: integer || undefined, min, max };
  }
  return { type: 'number' };
}

async function probeObject(declared: Extract<Shape, { type: 'object' }>, accepts: Accepts): Promise<Shape> {
  const base = sampleOf(declared) as Record<string, unknown>;
  if (!(await accepts(base))) return { type: 'object' };
  const probeKey = (key: string, shape: Shape) => probe(shape, (value) => accepts({ ...base, [key]: value }));
  const fields: Record<string, Shape> = {};
  const required: string[] = [];
  const others = await probeKey('probe', declared.others ?? ANY);
  for (const [key, shape] of Object.entries(declared.fields ?? {})) {
    const found = await probeKey(key, shape);
    if (found.type !== 'any' || others.type !== 'any') fields[key] = found;
    if (key in base && !(await accepts({ ...base, [key]: undefined }))) required.push(key);
  }
  return {
    type: 'object',
    fields: Object.keys(fields).length > 0 ? fields : undefined,
    required: required.length > 0 ? required : undefined,
    others: others.type === 'any' ? undefined : others,
  };
}

async function acceptedWords(accepts: Accepts): Promise<string[]> {
  const words: string[] = [];
  for (const word of UNLISTED_WORDS) if (await accepts(word)) words.push(word);
  return words;
}

async function probeKind(kind: Kind, declared: Shape | undefined, accepts: Accepts): Promise<Shape> {
  if (declared?.type === 'object') return probeObject(declared, accepts);
  if (declared?.type === 'number') return probeNumber(accepts);
  if (declared?.type === 'array')
    return { type: 'array', items: await probe(declared.items, (item) => accepts([item])) };
  if (declared?.type === 'string' && declared.values && !(await accepts(SAMPLES.string))) {
    return { type: 'string', values: [...new Set([...declared.values, ...(await acceptedWords(accepts))])] };
  }
  return kind === 'array' ? { type: kind, items: ANY } : { type: kind };
}

const isUnconstrained = ({ type: _type, ...limits }: Shape): boolean =>
  Object.values(limits).every((limit) => limit === undefined || limit === ANY);

/**
 * What the host really demands where the SDK declares a shape. It tolerates much that the types rule out.
 * Where a probe is inconclusive the result is the looser shape, so that the table never condemns a good file.
 */
export async function probe(declared: Shape, accepts: Accepts): Promise<Shape> {
  const options: Shape[] = [];
  const kinds = Object.keys(SAMPLES) as Kind[];
  for (const kind of kinds) {
    const ofKind = optionsOf(declared).filter(({ type }) => type === kind);
    if (ofKind.length === 0 && !(await accepts(SAMPLES[kind]))) {
      const values = kind === 'string' ? await acceptedWords(accepts) : [];
      if (values.length > 0) options.push({ type: 'string', values });
      continue;
    }
    options.push(await probeKind(kind, ofKind.length === 1 ? ofKind[0] : undefined, accepts));
  }
  if (options.length === 0 || (options.length === kinds.length && options.every(isUnconstrained))) return ANY;
  return options.length === 1 ? options[0]! : { type: 'union', options };
}
