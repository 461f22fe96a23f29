import { eventOf, handlerOf } from '../../hosts/hosts';
import { eventMapsOf, eventMembersOf } from '../entries';
import type { Effect, Problem, ProblemKind, Source } from '../manifest';
import { itemsOf, nodeAt, stringAt, type JsonPath, type Parsed, type Range } from '../syntax/tree';
import { describeShape, mismatchesOf } from './shape';

/** What the host makes of a file when it loads it. */
export function judge(source: Source, { root, faults }: Parsed): Problem[] {
  const problems: Problem[] = [];
  const report = (kind: ProblemKind, effect: Effect, range: Range, path: JsonPath, cause: string): void => {
    problems.push({ kind, effect, range, path, cause, remedy: 'Correct it.' });
  };
  for (const fault of faults) report('invalid-syntax', 'file-dropped', fault.range, [], `${fault.message}.`);
  if (faults.some(({ kind }) => kind === 'malformed')) return problems;
  for (const map of eventMapsOf(source, root)) {
    for (const { key, keyRange, value } of eventMembersOf(source, map.node)) {
      const event = eventOf(source.host, key);
      if (!event) {
        report('unknown-event', 'entry-dropped', keyRange, [...map.path, key], `"${key}" is not a known event.`);
        continue;
      }
      const effect = event.strictLoading || source.host === 'codex' ? 'file-dropped' : 'entry-dropped';
      itemsOf(value).forEach((group, groupIndex) => {
        const groupPath = [...map.path, key, groupIndex];
        const handlers = nodeAt(group, ['hooks']);
        if (handlers?.type !== 'array')
          report('invalid-structure', effect, group.range, groupPath, 'This group has no "hooks" list.');
        itemsOf(handlers).forEach((handler, index) => {
          const path = [...groupPath, 'hooks', index];
          const model = handlerOf(source.host, stringAt(handler, 'type'));
          if (!model) return report('invalid-handler', effect, handler.range, path, 'This handler has no known type.');
          for (const { name, shape, required } of model.fields) {
            const field = nodeAt(handler, [name]);
            if (field ? mismatchesOf(field, shape, []).length > 0 : required) {
              report(
                'invalid-handler',
                effect,
                (field ?? handler).range,
                path,
                `"${name}" must be ${describeShape(shape)}.`,
              );
            }
          }
        });
      });
    }
  }
  return problems;
}
