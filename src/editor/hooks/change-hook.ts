// Edit, duplicate, delete and move.
import { UserError } from '../../../base/errors';
import { conditionFault } from '../../../hosts/matchers/condition-faults';
import { eventOf, handlerOf } from '../../../hosts/hosts';
import type { HandlerField } from '../../../hosts/model';
import { fieldText } from '../../editing/field-values';
import { planDelete, planDuplicate, planMove, planRetarget, planSetField } from '../../editing/hook-changes';
import { clip, hookName, isOurs } from '../../manifests/hook-name';
import { matcherLabel, sourcePath } from '../../manifests/labels';
import { isPaused } from '../../manifests/pause-marker';
import type { Plan } from '../../editing/plan';
import type { Hook } from '../../manifests/inventory';
import { isEditable } from '../../manifests/manifest';
import { filesOf } from '../../rules/reading/targets';
import { requireTrust } from '../apply-changes';
import { openAt } from '../open-at';
import { plainLabel } from '../plain-label';
import { pick } from '../prompts';
import type { Services } from '../services';
import { chooseHook, openHook, type ChosenHook, type HookArgument } from '../projects/hook-argument';
import { HookEditor } from '../projects/hook-editor';
import { askEvent, askField, askMatcher, askSource } from './questions';

/** Our own handlers are computed from the enabled features, so Install would undo a change to one. */
const isChangeable = (hook: Hook): boolean => isEditable(hook.source) && !isOurs(hook);

async function chooseChangeable(services: Services, argument: HookArgument, verb: string): Promise<ChosenHook> {
  requireTrust();
  const found = await chooseHook(services, argument, verb, isChangeable);
  if (isChangeable(found.hook)) return found;
  if (isOurs(found.hook))
    throw new UserError("Change Hookwright's own hooks with their features' checkboxes, or uninstall them.");
  throw new UserError(`${found.hook.source.file} is a managed or plugin file, so its hooks are read-only.`);
}

async function askNewEvent(title: string, hook: Hook): Promise<() => Plan> {
  const { host, event } = await askEvent(title, [hook.source.host], ({ handlerTypes }) =>
    handlerTypes.some((type) => type === hook.type),
  );
  const earlier = eventOf(host, hook.event);
  const matcherStillFits = !earlier || earlier.matcher?.field === event.matcher?.field;
  const matcher = await askMatcher(title, host, event, matcherStillFits ? hook.matcher : undefined);
  return () => planRetarget(hook, event.name, matcher);
}

async function askNewValue(title: string, hook: Hook, field: HandlerField): Promise<() => Plan> {
  const caution = (text: string): string | undefined => {
    const fault = field.name === 'if' ? conditionFault(hook.source.host, hook.event, hook.matcher, text) : undefined;
    return fault && `${fault.cause} ${fault.remedy}`;
  };
  const value = await askField(title, field, hook.fields[field.name], caution);
  return () => planSetField(hook, field.name, value);
}

export async function editHook(services: Services, argument: HookArgument): Promise<void> {
  const { project, hook } = await chooseChangeable(services, argument, 'edit');
  const { host } = hook.source;
  const title = `Edit ${hookName(hook)}`;
  const event = eventOf(host, hook.event);
  const openText = (): Promise<void> => openHook(services, { project: project.path, hookId: hook.id });
  const change = (what: string, ask: () => Promise<() => Plan>) => async () =>
    services.get(HookEditor).apply(`Changed the ${what} of ${hookName(hook)}.`, await ask());
  const item = (
    label: string,
    value: string,
    run: () => Promise<void>,
  ): { label: string; description: string; run: typeof run } => ({
    label,
    description: plainLabel(clip(value, 80)),
    run,
  });
  const fieldItems = (handlerOf(host, hook.type)?.fields ?? [])
    .filter(({ name }) => name !== 'if' || !isPaused(hook))
    .toSorted((a, b) => Number(b.name in hook.fields) - Number(a.name in hook.fields))
    .map((field) => {
      const text = fieldText(hook.fields[field.name]);
      // An input box would drop the line breaks.
      return item(
        field.name,
        text,
        text.includes('\n') ? openText : change(field.name, () => askNewValue(title, hook, field)),
      );
    });
  const askNewMatcher = async (): Promise<() => Plan> => {
    const matcher = event && (await askMatcher(title, host, event, hook.matcher));
    return () => planRetarget(hook, hook.event, matcher);
  };
  const items = [
    item(
      'event',
      hook.event,
      change('event', () => askNewEvent(title, hook)),
    ),
    ...(matcherLabel(hook) ? [item('matcher', matcherLabel(hook) ?? '', change('matcher', askNewMatcher))] : []),
    ...fieldItems,
    ...filesOf(hook, project.places).map((file) =>
      item('Open the script', sourcePath(file, project.places), () => openAt(file)),
    ),
    item('Edit as text', sourcePath(hook.source.file, project.places), openText),
  ];
  await (await pick(title, 'What to change?', items)).run();
}

export async function duplicateHook(services: Services, argument: HookArgument): Promise<void> {
  const { hook } = await chooseChangeable(services, argument, 'duplicate');
  await services.get(HookEditor).apply(`Duplicated ${hookName(hook)}.`, () => planDuplicate(hook));
}

export async function deleteHook(services: Services, argument: HookArgument): Promise<void> {
  const { project, hook } = await chooseChangeable(services, argument, 'delete');
  const summary = `Deleted ${hookName(hook)} from ${sourcePath(hook.source.file, project.places)}.`;
  await services.get(HookEditor).apply(summary, () => planDelete(hook));
}

export async function moveHook(services: Services, argument: HookArgument): Promise<void> {
  const { project, hook } = await chooseChangeable(services, argument, 'move');
  const to = await askSource(`Move ${hookName(hook)}`, project.places, hook.source.host, hook.source);
  const summary = `Moved ${hookName(hook)} to ${sourcePath(to.file, project.places)}.`;
  await services.get(HookEditor).apply(summary, () => planMove(hook, to));
}
