import * as vscode from 'vscode';
import { errorMessage } from '../../../base/errors';
import { listCodexHooks, trustOf, type CodexListing, type TrustState } from '../../debug/codex-trust';
import type { Inventory } from '../../manifests/inventory';
import type { HookEntry } from '../../manifests/manifest';
import { Projects, type Project } from '../projects/projects';
import type { Services } from '../services';

interface Inquiry {
  /** The text of Codex's files when it was asked. Reviews are stored in one of them. */
  files: string;
  done: Promise<void>;
  listing?: CodexListing;
}

function codexFiles({ manifests }: Inventory): string {
  const own = manifests.filter(({ source }) => source.host === 'codex');
  return own.map(({ source, text }) => `${source.file}\0${text}`).join('\0');
}

/** Each Codex hook's review state, from Codex itself. It is asked on demand, and again when its files change. */
export class CodexTrust implements vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<Project | undefined>();
  readonly onDidChange = this.changes.event;
  private readonly inquiries = new WeakMap<Project, Inquiry>();
  private readonly checked = new WeakSet<Inventory>();
  private readonly trustListener = vscode.workspace.onDidGrantWorkspaceTrust(() => this.changes.fire(undefined));

  constructor(private readonly services: Services) {}

  /** Undefined for other hosts, in Restricted Mode, without Codex, and until Codex has answered. */
  stateOf(project: Project, hook: HookEntry): TrustState | undefined {
    const listing = hook.source.host === 'codex' ? this.inquire(project)?.listing : undefined;
    return listing && trustOf(listing, hook);
  }

  async listing(project: Project): Promise<CodexListing | undefined> {
    const inquiry = this.inquire(project);
    await inquiry?.done;
    return inquiry?.listing;
  }

  /** Forgets the answers, as after Codex was installed. */
  refresh(): void {
    for (const project of this.services.get(Projects).all) this.inquiries.delete(project);
    this.changes.fire(undefined);
  }

  dispose(): void {
    this.trustListener.dispose();
    this.changes.dispose();
  }

  private inquire(project: Project): Inquiry | undefined {
    if (!vscode.workspace.isTrusted) return undefined;
    const { inventory } = project;
    const previous = this.inquiries.get(project);
    if (previous && this.checked.has(inventory)) return previous;
    this.checked.add(inventory);
    const files = codexFiles(inventory);
    if (previous?.files === files) return previous;

    const ask = async (): Promise<void> => {
      // One Codex at a time, and none for files that have changed again meanwhile.
      await previous?.done;
      if (this.inquiries.get(project) !== inquiry) return;
      inquiry.listing = await listCodexHooks(project.places, process.env);
      this.changes.fire(project);
    };
    const inquiry: Inquiry = { files, done: ask().catch((error) => this.services.log.warn(errorMessage(error))) };
    this.inquiries.set(project, inquiry);
    return inquiry;
  }
}
