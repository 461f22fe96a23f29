/** Whether a checker that a project's files call for can run. The runtime tells Doctor in its answer to a probe. */
export interface CheckerStatus {
  name: string;
  /** A file that it would check, from the project's folder. */
  file: string;
  problem?: string;
}

/** A language of the project's files, and the checkers that can run on it. */
export interface LanguageStatus {
  name: string;
  file: string;
  checkers: string[];
}

export interface CheckerSurvey {
  checkers: CheckerStatus[];
  languages: LanguageStatus[];
}
