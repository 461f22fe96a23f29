import { HOST_IDS, placesOf } from '../../../hooks-runtime/contract/places';
import { inLifecycleOrder } from '../../manage/labels';
import { hookRow, passesFilter } from '../../manage/tree/hook-row';
import { projectRows } from '../../manage/tree/project-rows';
import type { Row } from '../../manage/tree/row';
import { loadInventory, type Hook } from '../../manifests/inventory';
import { checkInventory, findingsByHook } from '../../rules/check';
import type { Command } from '../command';
import { hookJson } from '../hook-json';
import { displayPath, printable } from '../terminal';

function outline(rows: readonly Row[], hooks: ReadonlyMap<string, Hook>, cwd: string, margin = ''): string[] {
  return rows.flatMap(({ label, description, open, hookId = '', feature, children = [] }) => {
    if (feature) return `${margin}[${feature.on ? 'x' : ' '}] ${label}`;
    const hook = hooks.get(hookId);
    const place = open && `${displayPath(open.file, cwd)}:${open.line}`;
    const line = margin + [label, description && `(${description})`, place].filter(Boolean).join('  ');
    if (hook) return hook.reason ? [line, `${margin}  Will not run. ${hook.reason}`] : line;
    return [line, ...outline(children, hooks, cwd, `${margin}  `)];
  });
}

export const listCommand: Command = {
  name: 'list',
  summary: 'List every hook of both agents for this folder, and say why any will not run',
  positionals: '[WORD...]',
  options: {
    by: { type: 'string', choices: ['event', 'source'], help: 'How to group (default: event). WORDs filter the list' },
    host: { type: 'string', choices: HOST_IDS, help: 'Only the hooks of one agent' },
  },
  run(invocation) {
    const { cwd, env, positionals } = invocation;
    const everything = loadInventory(placesOf(cwd, env));
    const wanted = ({ source }: { source: Hook['source'] }): boolean =>
      (invocation.text('host') ?? source.host) === source.host;
    const inventory = {
      ...everything,
      hooks: everything.hooks.filter(wanted),
      manifests: everything.manifests.filter(wanted),
    };
    const filter = positionals.join(' ');
    const hooks = inLifecycleOrder(inventory.hooks).filter(
      (hook) => !filter || passesFilter(hook, hookRow(hook, { findings: [] }, inventory.places), filter),
    );
    const json = { hooks: hooks.map((hook) => hookJson(hook, cwd)) };
    if (invocation.format === 'json') return { exitCode: 0, text: '', json };

    const health = findingsByHook(checkInventory(everything, env));
    const rows = projectRows(inventory, ({ id }) => ({ findings: health.get(id) ?? [] }), {
      groupBy: invocation.text('by') === 'source' ? 'source' : 'event',
      filter,
    });
    const lines = outline(rows, new Map(inventory.hooks.map((hook) => [hook.id, hook])), cwd);
    if (filter ? rows.length === 0 : hooks.length === 0) {
      lines.push(
        everything.hooks.length > 0 ? 'No hook matches.' : 'No hooks. "hookwright install" adds Hookwright\'s own.',
      );
    }
    if (hooks.some(({ active, source }) => active && source.host === 'codex')) {
      lines.push('', 'Codex also skips each hook until you trust it in /hooks. "hookwright doctor" asks Codex which.');
    }
    return {
      exitCode: 0,
      text: lines.map((line) => printable(line.replaceAll('\n', ' '))).join('\n'),
      json,
    };
  },
};
