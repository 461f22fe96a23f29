/** Whether a checker that a project's files call for can run. The runtime tells Doctor in its answer to a probe. */
export interface CheckerStatus {
  name: string;
  /** A file that it would check, from the project's folder. */
  file: string;
  problem?: string;
}
