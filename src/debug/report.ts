// What Explain, Test, Doctor and Port have to say, in one form that a terminal and the editor both draw.

export type Tone = 'ok' | 'blocked' | 'ask' | 'warning' | 'error' | 'unknown' | 'idle';

export interface ReportRow {
  tone: Tone;
  title: string;
  /** Short facts beside the title, such as "exit 2" and "12 ms". */
  facts?: string[];
  place?: { file: string; line: number; label: string };
  summary: string;
  notes?: string[];
  /** Text to show exactly as it is. */
  blocks?: { label: string; text: string }[];
  /** The remedy, and the editor command that applies it. */
  fix?: { text: string; action?: { title: string; command: string } };
}

export interface ReportSection {
  title: string;
  rows: ReportRow[];
  /** Of little interest: the editor folds it, and a terminal prints only its size. */
  folded?: boolean;
}

export interface Report {
  /** What was examined. */
  subject: string;
  tone: Tone;
  headline: string;
  notes: string[];
  sections: ReportSection[];
}

export interface ShownReport {
  report: Report;
  /** The titles of the page's buttons. The first is the main one. */
  actions: string[];
}

/** A page names things by position, so it can ask only for what its report offers. */
export type ReportRequest =
  { type: 'ready' } | { type: 'action'; index: number } | { type: 'open' | 'fix'; section: number; row: number };
