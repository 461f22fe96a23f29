import { statSync } from 'node:fs';
import type { Source } from '../checker';
import { slashed, type Compiler } from './api';

interface Known {
  /** The request in which it was last compared with the disk. */
  round: number;
  stamp?: string;
  text?: string;
  version: number;
}

/** What the compiler sees of each file. A version changes only with the text, so nothing is parsed twice. */
export class Texts {
  round = 0;
  /** Overlaid files that are not on disk. */
  deleted: string[] = [];
  /** Packages are compared with the disk once after this round, since a change of them restarts the checker. */
  private packagesSince = 0;
  private overlay = new Map<string, string>();
  private readonly known = new Map<string, Known>();

  constructor(private readonly ts: Compiler) {}

  show(sources: readonly Source[]): void {
    this.round++;
    this.overlay = new Map(sources.map(({ file, text }) => [slashed(file), text]));
    this.deleted = [...this.overlay.keys()].filter((file) => !this.ts.sys.fileExists(file)).sort();
  }

  /** For packages above the project, of whose change only its package.json tells. */
  doubtPackages(): void {
    this.packagesSince = ++this.round;
  }

  of(file: string): Known {
    const last = this.known.get(file);
    const shown = this.overlay.get(file);
    if (last && last.round >= (file.includes('/node_modules/') ? this.packagesSince : this.round)) return last;
    const stats = shown === undefined ? statSync(file, { throwIfNoEntry: false }) : undefined;
    const stamp = stats && `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
    const text = shown ?? (stamp && stamp === last?.stamp ? last.text : this.ts.sys.readFile(file));
    const known = { round: this.round, stamp, text, version: (last?.version ?? 0) + (text === last?.text ? 0 : 1) };
    this.known.set(file, known);
    return known;
  }

  fileExists = (file: string): boolean => this.overlay.has(file) || this.ts.sys.fileExists(file);

  directoryExists = (folder: string): boolean =>
    this.ts.sys.directoryExists(folder) || this.deleted.some((file) => file.startsWith(`${folder}/`));
}
