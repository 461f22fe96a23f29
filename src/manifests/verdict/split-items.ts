// A handler or a group that a stray dash, brace or header cuts into several items of its list.
import {
  childRange,
  itemsOf,
  listed,
  memberOf,
  membersOf,
  nodeAt,
  stringAt,
  type Located,
  type Replacement,
  type TreeNode,
} from '../../../base/syntax/tree';
import { markOf, type Judge } from '../../../hosts/files/judge';
import { handlerFieldOf, handlerOf } from '../../../hosts/hosts';
import { breakTo, cut, lineStart, removeLines, sparingComments } from '../edit/spans';
import { eventMembersOf } from '../entries';
import { TYPE_BY_FIELD } from './handlers';
import type { RootCause } from './root-causes';

const keysOf = (node: TreeNode | undefined): string[] => membersOf(node).map(({ key }) => key);

/** Whether an item says what runs. Two that do are two hooks. */
const hasBody = ({ layout }: Judge, node: TreeNode | undefined): boolean =>
  ['hooks', ...Object.keys(TYPE_BY_FIELD), ...layout.handler.command].some((key) => memberOf(node, key));

/** Whether items could be the pieces of one: no key twice, one body at most, and nothing foreign beside that. */
function fitTogether(judge: Judge, pieces: readonly TreeNode[]): boolean {
  const keys = pieces.flatMap(keysOf);
  const [body, rival] = pieces.filter((node) => hasBody(judge, node));
  if (rival || new Set(keys).size < keys.length || pieces.some((node) => keysOf(node).length === 0)) return false;
  const isKnown = (key: string): boolean =>
    key === 'matcher' || (key === 'type' ? !memberOf(body, 'hooks') : handlerFieldOf(judge.host.id, key) !== undefined);
  const type = pieces.map((node) => stringAt(node, 'type')).find(Boolean);
  const fields = handlerOf(judge.host.id, type)?.fields;
  const suitsType = !body || !fields || fields.some(({ name, required }) => required && memberOf(body, name));
  const isCommand = type === 'command' && judge.layout.handler.command.some((key) => memberOf(body, key));
  return (suitsType || isCommand) && pieces.every((node) => node === body || keysOf(node).every(isKnown));
}

/** A list's items, with the pieces of each together. */
function runsIn(judge: Judge, items: readonly Located[]): Located[][] {
  const runs: Located[][] = [];
  items.forEach((item, index) => {
    const [{ node }, next, run] = [item, items[index + 1]?.node, runs.at(-1)];
    // These keys are written first, so they rather belong to what follows.
    const leads = !hasBody(judge, node) && (memberOf(node, 'matcher') ?? memberOf(node, 'type'));
    const opensNext = leads && next && fitTogether(judge, [node, next]) && run?.some((one) => hasBody(judge, one.node));
    if (run && !opensNext && fitTogether(judge, [...run.map((one) => one.node), node])) run.push(item);
    else runs.push([item]);
  });
  return runs;
}

/** Takes out what parts two neighbours. Undefined where more stands between them, or they are not laid out alike. */
function seamBetween({ text, layout }: Judge, before: TreeNode, after: TreeNode): Replacement | undefined {
  const end = childRange(before, keysOf(before).length - 1)?.end ?? 0;
  const { start } = after.range;
  if (text[start] === '{') {
    const key = markOf(after).start;
    const isBare = /^[\s,]*\}\s*,\s*\{\s*$/.test(text.slice(end, key));
    return isBare ? cut(end, key, `,${breakTo(text, key) ?? ' '}`) : undefined;
  }
  const gap = end <= start ? text.slice(end, start).replace(/#.*/g, '').trim() : undefined;
  if (layout.format === 'toml')
    return gap === '' ? sparingComments(text, removeLines(text, { start, end: start })) : undefined;
  const columnOf = ({ range }: TreeNode): number => range.start - lineStart(text, range.start);
  const dash = text.lastIndexOf('-', start - 1);
  const isAligned = text[before.range.start] !== '{' && columnOf(before) === columnOf(after);
  return gap === '-' && isAligned && dash >= lineStart(text, start) ? cut(dash, dash + 1, ' ') : undefined;
}

function causeOf(judge: Judge, run: readonly Located[]): RootCause[] {
  const pieces = run.map(({ node }) => node);
  // The piece that says what runs may load as it is, so the finding marks one that does not.
  const fragment = pieces.find((node) => !hasBody(judge, node));
  if (!fragment || !pieces.some((node) => hasBody(judge, node))) return [];
  const whole = pieces.some((node) => memberOf(node, 'hooks')) ? 'matcher group' : 'handler';
  const loss = memberOf(fragment, 'matcher') ? ', and its matcher applies to nothing' : '';
  const seams = pieces.slice(1).map((node, index) => seamBetween(judge, pieces[index] ?? node, node));
  const edits = seams.filter((seam) => seam !== undefined);
  const [mark, keep] = [
    judge.inFormat({ json: 'pair of braces', yaml: 'dash', toml: 'header' }),
    judge.inFormat({ json: 'Put its keys in one pair', yaml: 'Keep only its first dash', toml: 'Keep only its first' }),
  ];
  return [
    {
      kind: 'invalid-structure',
      paths: run.map(({ path }) => path),
      range: markOf(fragment),
      cause: `Each ${mark} starts a new item, so this ${whole} is split into ${pieces.length}${loss}.`,
      remedy: `${keep}.`,
      // A piece may also be what is left of another hook.
      correction: edits.length === seams.length ? { title: `Join into one ${whole}`, safe: false, edits } : undefined,
    },
  ];
}

export function splitItemsIn(judge: Judge, map: Located): RootCause[] {
  const lists = eventMembersOf(judge.layout, map.node).flatMap(({ key, value }) => {
    const entries = listed(value, [...map.path, key]);
    const handlers = entries.map(({ node, path }) =>
      itemsOf(nodeAt(node, ['hooks'])).map((item, index) => ({ node: item, path: [...path, 'hooks', index] })),
    );
    return [entries, ...handlers];
  });
  return lists.flatMap((items) => runsIn(judge, items).flatMap((run) => causeOf(judge, run)));
}
