// What the review page is sent, and what it may ask for.

export interface CodeLine {
  text: string;
  /** The line's number, or `+` or `-` in a diff. */
  gutter: string;
  risks: string[];
}

export interface ReviewedFile {
  path: string;
  lines: CodeLine[];
  note?: string;
  reviewed: boolean;
}

export interface ReviewedHook {
  name: string;
  facts: string;
  path: string;
  line: number;
  /** What its answers can do, where that is known. */
  can?: string;
  /** Why it would not run as things stand. */
  obstacle?: string;
  lines: CodeLine[];
  scripts: string[];
  /** Steps that may run more than the page shows. */
  unfollowed: string[];
  reviewed: boolean;
}

export interface Review {
  title: string;
  /** Names the content shown, so that marking it reviewed cannot cover a later change. */
  fingerprint: string;
  reviewed: boolean;
  warning?: string;
  changes: ReviewedFile[];
  events: { name: string; when: string; hooks: ReviewedHook[] }[];
  settings: ReviewedHook[];
  scripts: ReviewedFile[];
}

export type FromPage =
  { type: 'ready' } | { type: 'accept'; fingerprint: string } | { type: 'open'; path: string; line: number };
