import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { errorMessage, UserError } from '../../../base/errors';
import { generatedFile, readOurRecord } from '../../install/runtime-files';
import { sourcePath } from '../../manifests/labels';
import {
  firstMemory,
  markReviewed,
  observe,
  parseMemory,
  withEmptied,
  type Memory,
  type Origin,
} from '../../review/memory';
import type { Review } from '../../review/messages';
import { cameFromElsewhere } from '../../review/origin';
import { fingerprintOf, reviewOf } from '../../review/page';
import { suppliedBy, type Subject, type Supplied } from '../../review/subjects';
import { applyChanges } from '../../manifests/edit/file-change';
import { HookEditor } from '../projects/hook-editor';
import { Projects, type Project } from '../projects/projects';
import { plainNotice, type Services } from '../services';
import { PathWatcher } from '../watch';
import { pathOf } from '../path-of';

/** Long enough for git to finish the command that changed a file. */
const SETTLE_MS = 1200;

const modifiedAt = (file: string): number | undefined => statSync(file, { throwIfNoEntry: false })?.mtimeMs;

/** Follows what each repository supplies, and says once when someone else has changed it. */
export class Reviews implements vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changes.event;
  private readonly watcher = new PathWatcher(() => this.lookSoon());
  /** When each file was last written from this window. */
  private readonly ownWrites = new Map<string, number | undefined>();
  private readonly waiting = new Set<string>();
  private readonly listeners: vscode.Disposable[];
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly services: Services) {
    this.listeners = [
      services.get(Projects).onDidChange(() => this.lookSoon()),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.lookSoon()),
      services.get(HookEditor).onDidWrite((changes) => this.noteOwnWrites(changes)),
      vscode.workspace.onDidSaveTextDocument(
        ({ uri }) => uri.scheme === 'file' && this.noteOwnWrites([{ file: pathOf(uri) }]),
      ),
    ];
    this.lookSoon();
  }

  /** Call after writing files for the user, so that they are not told of their own change. */
  noteOwnWrites(changes: readonly { file: string }[]): void {
    for (const { file } of changes) this.ownWrites.set(file, modifiedAt(file));
  }

  /** Whether a pull, or an untrusted folder, has brought hooks that are not reviewed. */
  isWaiting(project: Project): boolean {
    return this.waiting.has(project.path);
  }

  review(project: Project): Review {
    const { supplied, memory } = this.read(project);
    return reviewOf(supplied, memory ?? firstMemory(supplied.subjects), project.places);
  }

  async accept(project: Project, fingerprint: string): Promise<void> {
    const { supplied, memory } = this.read(project);
    if (fingerprint !== fingerprintOf(supplied.subjects)) {
      this.changes.fire();
      throw new UserError('The hooks changed while you were reading. Look at the page again.');
    }
    await this.remember(project, markReviewed(memory ?? firstMemory([]), supplied.subjects));
    this.waiting.delete(project.path);
    this.changes.fire();
  }

  dispose(): void {
    clearTimeout(this.timer);
    for (const owned of [this.watcher, this.changes, ...this.listeners]) owned.dispose();
  }

  /** In the editor's own storage, where no repository can put a review of itself. */
  private memoryFile({ path }: Project): string {
    return join(
      pathOf(this.services.context.globalStorageUri),
      'reviews',
      `${createHash('sha256').update(path).digest('hex')}.json`,
    );
  }

  private remember(project: Project, memory: Memory): Promise<void> {
    return applyChanges([generatedFile(this.memoryFile(project), JSON.stringify(memory))]);
  }

  private read(project: Project): { supplied: Supplied; memory: Memory | undefined } {
    const memory = parseMemory(readOurRecord(this.memoryFile(project)));
    const supplied = suppliedBy(project.inventory, this.services.context.asAbsolutePath('dist/runtime'));
    return { supplied: { ...supplied, subjects: withEmptied(supplied.subjects, memory) }, memory };
  }

  private lookSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.lookAtAll(), SETTLE_MS);
  }

  private async lookAtAll(): Promise<void> {
    const files: string[] = [];
    for (const project of this.services.get(Projects).all) {
      try {
        files.push(...(await this.look(project)).map(({ file }) => file));
      } catch (error) {
        this.services.log.warn(`Cannot follow the hooks of ${project.path}: ${errorMessage(error)}`);
      }
    }
    this.watcher.watch(files);
    this.changes.fire();
  }

  private async look(project: Project): Promise<Subject[]> {
    const {
      supplied: { subjects },
      memory: earlier,
    } = this.read(project);
    const originOf = (file: string): Origin => {
      if (this.ownWrites.has(file) && this.ownWrites.get(file) === modifiedAt(file)) return 'editor';
      return cameFromElsewhere(file, project.path) ? 'pull' : 'outside';
    };
    const { memory, news } = observe(earlier ?? firstMemory(subjects), subjects, originOf);
    const { isTrusted } = vscode.workspace;
    // In Restricted Mode, the first write waits for the user to mark a review.
    if (memory !== earlier && (earlier || isTrusted)) await this.remember(project, memory);
    const neverReviewed = !isTrusted && memory.reviewed.length === 0 && subjects.length > 0;
    if (neverReviewed || subjects.some(({ file }) => memory.files[file]?.pulled)) this.waiting.add(project.path);
    else this.waiting.delete(project.path);
    if (news.length > 0) this.tell(project, news);
    return subjects;
  }

  private tell(project: Project, news: readonly Subject[]): void {
    const names = news.slice(0, 3).map(({ file }) => sourcePath(file, project.places));
    const message = `The hooks of ${project.folder.name} have changed: ${names.join(', ')}${news.length > 3 ? ' and more' : ''}.`;
    void vscode.window
      .showWarningMessage(plainNotice(message), 'Show Changes')
      .then((choice) => choice && vscode.commands.executeCommand('hookwright.reviewHooks', { project: project.path }));
  }
}
