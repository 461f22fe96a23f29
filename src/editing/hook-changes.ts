// Add, edit, duplicate, delete and move, each as a plan.
import { UserError } from '../../base/errors';
import { allHosts, eventOf, hosts } from '../../hosts/hosts';
import type { Layout } from '../../hosts/files/layout';
import { entryOf, unitsPerSecond } from '../manifests/entries';
import type { FileChange } from '../manifests/edit/file-change';
import type { HookEntry, Source } from '../manifests/manifest';
import { itemsOf, membersOf, valueOf, type JsonPath } from '../../base/syntax/tree';
import { realPath } from '../../base/paths';
import { Draft, isSameHook, NeedsTextEdit } from './documents/draft';
import { hookTarget } from '../manifests/hook-name';
import { planOf, type Plan } from './plan';

export interface NewHook {
  event: string;
  matcher?: string;
  /** With `command`, and `timeout` in seconds, whatever the host calls them. */
  handler: Record<string, unknown>;
}

/** In a new entry at the end, which moves no other hook. */
function addEntry(draft: Draft, { event, matcher, handler }: NewHook, groupFields: object = {}): void {
  const { layout, manifest } = draft;
  for (const [key, value] of manifest.root ? [] : Object.entries(layout.skeleton ?? {})) draft.set([key], value);
  draft.append(['hooks', event], entryOf(layout, handler, { ...(matcher ? { matcher } : {}), ...groupFields }));
}

/** A handler that says `command`, and `timeout` in seconds, as a layout spells it. */
function spelledFor(layout: Layout, handler: NewHook['handler']): NewHook['handler'] {
  const { command, timeout } = layout.handler;
  return Object.fromEntries(
    Object.entries(handler).map(([key, value]) => {
      if (key === 'timeout' && typeof value === 'number') return [timeout[0], value * unitsPerSecond(layout)];
      return [key === 'command' ? command[0] : key, value];
    }),
  );
}

/** The handler's fields, without a matcher that it carries itself. */
function handlerFieldsOf({ fields, group }: HookEntry): NewHook['handler'] {
  const { matcher: _own, ...others } = fields;
  return group ? fields : others;
}

/** What people write beside a group's matcher, such as a description. */
function groupFieldsOf({ group }: HookEntry): object {
  const others = membersOf(group).filter(({ key }) => key !== 'hooks' && key !== 'matcher');
  return Object.fromEntries(others.map(({ key, value }) => [key, valueOf(value)]));
}

/** Removes a handler, with the group, the event and the `hooks` key that it leaves empty. */
function removeHook(draft: Draft, hook: HookEntry): void {
  const shortest = draft.layout.skeleton?.hooks ? 2 : 1;
  let path = hook.path;
  while (path.length > shortest) {
    const parent = draft.at(path.slice(0, -1));
    if (parent !== hook.group && itemsOf(parent).length + membersOf(parent).length > 1) break;
    path = path.slice(0, -1);
  }
  draft.remove(path);
}

/** The list that holds a handler and its siblings. */
function handlerListOf(draft: Draft, hook: HookEntry): JsonPath {
  const path = hook.path.slice(0, -1);
  if (hook.matcherOwner && draft.at(path)?.type === 'array') return path;
  throw new NeedsTextEdit(
    hook.source.file,
    hook.line,
    `This handler is not in ${draft.layout.entries[0] === 'groups' ? 'the "hooks" list of a group' : 'a list'}. Fix that first.`,
  );
}

/** `files` are written first, so the hook never names a script that is not there yet. */
export function planAdd(source: Source, hook: NewHook, files: readonly FileChange[] = []): Plan {
  const draft = Draft.open(source);
  addEntry(draft, { ...hook, handler: spelledFor(draft.layout, hook.handler) });
  const added = draft.manifest.hooks.findLast(({ event }) => event === hook.event);
  if (added && draft.original.hooks.some((other) => isSameHook(other, added))) {
    throw new UserError(`${source.file} already has this hook.`);
  }
  return planOf([draft], { changes: [...files] });
}

export function planDelete(listed: HookEntry): Plan {
  const draft = Draft.open(listed.source);
  removeHook(draft, draft.locate(listed));
  return planOf([draft]);
}

export function planDuplicate(listed: HookEntry): Plan {
  const draft = Draft.open(listed.source);
  const hook = draft.locate(listed);
  draft.append(handlerListOf(draft, hook), hook.fields);
  const { name, running } = hosts[hook.source.host];
  const mergesCopies = running.twins && hook.type === 'command';
  return planOf([draft], {
    notes: mergesCopies ? [`${name} runs identical commands once, so change the copy.`] : [],
  });
}

/** An undefined value removes the field. */
export function planSetField(listed: HookEntry, field: string, value: unknown): Plan {
  const draft = Draft.open(listed.source);
  const path = [...draft.locate(listed).path, field];
  if (value === undefined) draft.remove(path);
  else draft.set(path, value);
  return planOf([draft]);
}

/** Gives one hook another event or matcher. Its siblings keep theirs. */
export function planRetarget(listed: HookEntry, event: string, matcher: string | undefined): Plan {
  const draft = Draft.open(listed.source);
  const hook = draft.locate(listed);
  const list = handlerListOf(draft, hook);
  if (event === hook.event && (matcher || '') === (hook.matcher || '')) return planOf([draft]);
  if (event === hook.event && hook.matcherOwner && (!hook.group || itemsOf(draft.at(list)).length === 1)) {
    const path = [...hook.matcherOwner.path, 'matcher'];
    if (matcher) draft.set(path, matcher);
    else draft.remove(path);
  } else {
    addEntry(draft, { event, matcher, handler: handlerFieldsOf(hook) }, groupFieldsOf(hook));
    removeHook(draft, draft.locate(hook));
  }
  return planOf([draft]);
}

function namesProjectFile(command: string): boolean {
  const starts = ['.', ...allHosts.map(({ files }) => files.folder)].map((folder) => `${folder}/`);
  const isRelative = (word: string): boolean => starts.some((start) => word.startsWith(start));
  return /_PROJECT_DIR|--show-toplevel/.test(command) || command.split(/[\s"']/).some(isRelative);
}

function moveWarnings(hook: HookEntry, to: Source): string[] {
  const target = hookTarget(hook);
  const warnings: string[] = [];
  if (to.scope === 'user' && namesProjectFile(target)) {
    warnings.push(
      'It names a file in the project. As a user hook it runs in every project, where that file may be missing or may be someone else’s.',
    );
  }
  if (to.scope === 'project' && /~\/|\$\{?HOME\b|\/(home|Users)\/|[A-Z]:[\\/]Users/.test(target)) {
    warnings.push('It names a file in your home folder, which the people who share this project will not have.');
  }
  if (hook.source.kind === 'frontmatter') {
    warnings.push(`It now runs only with its ${hook.source.scope}. In a settings file it runs in every session.`);
  }
  return warnings;
}

/** The copy is written before the original is removed, so an interruption leaves two and never none. */
export function planMove(listed: HookEntry, to: Source): Plan {
  if (realPath(to.file) === realPath(listed.source.file)) throw new UserError(`This hook is already in ${to.file}.`);
  const [from, into] = [Draft.open(listed.source), Draft.open(to)];
  const hook = from.locate(listed);
  // In an agent's frontmatter, Stop means that agent's end.
  const event = hook.source.scope === 'agent' && hook.event === 'Stop' ? 'SubagentStop' : hook.event;
  if (!eventOf(to.host, event)) throw new UserError(`${event} is not an event. Change the hook's event first.`);
  if (!into.manifest.hooks.some((other) => isSameHook(other, { ...hook, event }))) {
    addEntry(into, { event, matcher: hook.matcher, handler: handlerFieldsOf(hook) }, groupFieldsOf(hook));
  }
  removeHook(from, hook);
  return planOf([into, from], { warnings: moveWarnings(hook, to) });
}
