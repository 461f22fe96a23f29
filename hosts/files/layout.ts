// How one kind of hook file is written, and how strictly its host reads it.
import type { JsonPath, Located, Member, ObjectNode, TreeNode } from '../../base/syntax/tree';
import type { HostId } from '../../contract/places';
import type { HandlerField, HandlerModel, HostEvent } from '../model';
import type { Judge } from './judge';
import type { Problem, ProblemKind, Wording } from './manifest';

/** The fields in which a handler says the usual things. Of several, the first that is there counts, and we write the first. */
interface HandlerSpelling {
  command: readonly [string, ...string[]];
  timeout: readonly [string, ...string[]];
  timeoutUnit: 'seconds' | 'milliseconds';
  /** The type of a handler that names none. Absent: it must name one. */
  impliedType?: 'command';
  /** Switches that send the hook to the background. */
  async?: readonly string[];
  /** The list of arguments that makes the command a program. */
  args?: string;
  /** The one of `command` that names a program, where the others never do. */
  program?: string;
  /** The fields that hold a command for PowerShell. */
  powershell?: readonly string[];
}

export interface Layout {
  format: 'json' | 'toml' | 'yaml';
  /** What the host accepts besides strict JSON. */
  tolerates?: readonly ('comment' | 'trailing-comma' | 'byte-order-mark' | 'empty')[];
  /** What an event lists: matcher groups, or handlers that carry their own matcher. We write the first. */
  entries: readonly ['groups' | 'handlers', ...('groups' | 'handlers')[]];
  /** A handler in a group may have a matcher of its own, which then counts instead. */
  matchersInGroups?: true;
  /** One group in the place of an event's list counts as a list of one. */
  takesLoneGroup?: true;
  handler: HandlerSpelling;
  /** A group's fields besides `matcher` and `hooks`. */
  groupFields?: readonly HandlerField[];
  /** Other spellings of events in this file, each with the host's event. A spelling that behaves differently is an event of its own. */
  eventSpellings?: Readonly<Record<string, string>>;
  /** In another host's file: a matcher in this host's names for tools. */
  readMatcher?(matcher: string): string;
  /** Keys beside the events that are none. */
  reservedKeys?: readonly string[];
  /** What a file holds even without hooks, such as `{ version: 1, hooks: {} }`. */
  skeleton?: Readonly<Record<string, unknown>>;
  /** The values that map events to their entries. Usually the one under `hooks`. */
  eventMaps?(root: TreeNode): Located[];
  /** The top-level key that lists in-process modules. */
  modules?: string;
  /** The setting in this file that stops hooks. `stops` says which, unless that is all of the user's. */
  offSwitch?(root: TreeNode): (Member & { stops?: string }) | undefined;
  loading: Loading;
}

/** A piece of an event map that is not as the layout demands. */
export interface Flaw {
  piece:
    | 'event-map'
    | 'event-name'
    /** The value under an event, when it is no list. */
    | 'event-list'
    | 'group'
    /** Also a handler where only groups may stand. */
    | 'group-without-handlers'
    | 'matcher'
    | 'handler-list'
    | 'handler'
    /** A handler of a type that only other hosts have. */
    | 'foreign-handler'
    /** A handler of a type that its event does not run. */
    | 'handler-off-event';
  kind: ProblemKind;
  node: TreeNode;
  path: JsonPath;
  event?: HostEvent;
}

/** What it sets besides the effect replaces the usual: a shorter `path` costs more hooks. */
export type Cost = Pick<Problem, 'effect'> & Partial<Problem>;

export interface HandlerPlace {
  handler: ObjectNode;
  model: HandlerModel;
  event: HostEvent;
  group: ObjectNode | undefined;
  path: JsonPath;
}

/** The host's part in its verdict on a file. One walk serves all hosts: it finds the flaws, and words them. */
export interface Loading {
  /** Undefined when the host takes it as it is. */
  costOf(flaw: Flaw, judge: Judge): Cost | undefined;
  /** What follows when the file is dropped, where that is not just its loss. */
  whenDropped?(judge: Judge): string | undefined;
  /** Whether dropping it costs the other files of its plugin, or outside one all of the host's. Absent: each problem says. */
  spreads?: boolean;
  /** Judges what stands outside the event maps. False when those are not worth judging. */
  judgeFile(judge: Judge, root: ObjectNode): boolean;
  /** Whether the host takes an object for a map of events. Usually any. */
  isEventMap?(node: ObjectNode, judge: Judge): boolean;
  /** Sees each item of an event's list first. False when the rest of it is not worth judging. */
  judgeEntry?(judge: Judge, entry: Located, event: HostEvent): boolean;
  /** Sees each handler of a known type last. */
  judgeHandler?(judge: Judge, place: HandlerPlace, isWellFormed: boolean): void;
  /** A field that the handler's type has, in a place where it does nothing. */
  idleField?(judge: Judge, place: HandlerPlace, field: Member): Wording | undefined;
  /** Whether a repeated key costs the file. Usually the last one counts. */
  refusesRepeat?(judge: Judge, parent: ObjectNode, path: JsonPath, key: string): boolean;
  /** In another host's file: the fields that this one lacks are meant for the owner, and are no slips. */
  passesOverFields?: true;
  /** The host whose handler fields people bring here. `harmless`: one file often serves both. */
  borrowsFrom?: { host: HostId; harmless?: boolean };
  /** What to do instead of writing a field that the host ignores, by its name. */
  remedies?: Readonly<Record<string, string>>;
}
