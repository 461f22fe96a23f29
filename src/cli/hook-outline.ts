// The Hooks view's rows as indented text.
import { projectRows, type Arrangement } from '../hook-tree/project-rows';
import type { Row } from '../hook-tree/row';
import type { Inventory } from '../manifests/inventory';
import { displayPath } from '../../base/paths';
import { checkInventory, findingsByHook } from '../rules/check';

/** The lines for `shown`, a part of `whole`, whose other hooks still count for each one's health. */
export function hookOutline(
  shown: Inventory,
  whole: Inventory,
  arrangement: Arrangement,
  env: NodeJS.ProcessEnv,
): string[] {
  const health = findingsByHook(checkInventory(whole, env));
  const hooks = new Map(shown.hooks.map((hook) => [hook.id, hook]));
  // A dropped file or a disabled plugin gives all of its hooks the same reason, and each row names its kind.
  const given = new Set<string>();
  const outline = (rows: readonly Row[], margin: string): string[] =>
    rows.flatMap(({ label, description, open, hookId = '', feature, children = [] }) => {
      if (feature) return `${margin}[${feature.on ? 'x' : ' '}] ${label}`;
      const hook = hooks.get(hookId);
      const place = open && `${displayPath(open.file, shown.places.project)}:${open.line}`;
      const line = margin + [label, description && `(${description})`, place].filter(Boolean).join('  ');
      if (!hook) return [line, ...outline(children, `${margin}  `)];
      const { reason, source } = hook;
      if (!reason || given.has(source.file + reason)) return line;
      given.add(source.file + reason);
      return [line, `${margin}  Will not run. ${reason}`];
    });
  return outline(
    projectRows(shown, ({ id }) => ({ findings: health.get(id) ?? [] }), arrangement),
    '',
  );
}
