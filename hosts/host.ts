// The face of a host that the editor and the command line see. `Wire` is the other one.
import type { Places } from '../contract/places';
import type { AnswerRules } from './answer/verdict';
import type { HostFiles } from './files/files';
import type { Matching } from './behaviour/matching';
import type { PastCalls } from './behaviour/past-calls';
import type { Porting } from './behaviour/porting';
import type { Records } from './behaviour/records';
import type { Running } from './behaviour/running';
import type { Trust } from './behaviour/trust';
import type { HostModel, HostVariable } from './model';

/** How hooks are kept from running without being removed. */
export interface Pausing {
  /** The handler's field that holds a condition, and a condition that no call meets. */
  field: string;
  never: string;
  /** The setting that stops all hooks, and what else it stops, as a sentence. */
  allOff: string;
  sideEffect: string;
}

export interface Host extends HostModel {
  /** Its command, and the npm package that has it. Absent when Hookwright never starts it. */
  program?: { name: string; package: string };
  /** Pickers and `--host all` include it even where it is not in use. */
  alwaysOffered?: true;
  /** What the user must do before newly installed hooks run, in sentences. */
  afterInstall?: string;
  trust?: Trust;
  /** Why a project's hooks may not run, as a sentence, where one session's trust in a folder leaves no trace. */
  folderTrustGap?(places: Places): string | undefined;
  pausing?: Pausing;
  /** How the user turns one hook off in the host itself, as a sentence. */
  howToSwitchOff?: string;
  porting?: Porting;
  commonInputFields: readonly string[];
  /** Top-level fields of an answer. */
  commonAnswerFields: readonly string[];
  /** An event's `answerFields` stand at the top level too. */
  answersAtTopLevel?: true;
  /** What exit 0, and any code but 0 and 2, do. */
  exits: { success: string; failure: string };
  tools: readonly string[];
  /** Other names under which a matcher finds a tool: alias to tool. */
  toolAliases: Readonly<Record<string, string>>;
  /** Names that matchers still carry and the host never sends, each with the tool to use instead. */
  absentTools: Readonly<Record<string, string | undefined>>;
  variables: readonly HostVariable[];
  files: HostFiles;
  matching: Matching;
  answers: AnswerRules;
  running: Running;
  /** A payload in the shape that the host sends. `tool` counts only on events that carry one. */
  sample(event: string, project: string, tool: string): Record<string, unknown>;
  /** Absent when the host keeps no record of its hooks. */
  records?: Records;
  /** Absent when its transcripts are not read. */
  pastCalls?: PastCalls;
}
