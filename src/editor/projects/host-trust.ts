import * as vscode from 'vscode';
import { errorMessage } from '../../../base/errors';
import type { HostId } from '../../../contract/places';
import { hosts } from '../../../hosts/hosts';
import type { TrustOf, TrustState } from '../../../hosts/behaviour/trust';
import { askTrust } from '../../debug/host-program';
import type { Inventory } from '../../manifests/inventory';
import type { HookEntry } from '../../manifests/manifest';
import { Projects, type Project } from './projects';
import type { Services } from '../services';

interface Inquiry {
  /** The inventory that it was last compared with. */
  inventory: Inventory;
  /** The text of the host's files when it was asked. Reviews are stored in one of them. */
  files: string;
  done: Promise<void>;
  /** The host's answer. Until that comes, and if none does, what its files show. */
  trustOf: TrustOf;
  isPending: boolean;
}

function filesOf(host: HostId, { manifests }: Inventory): string {
  const own = manifests.filter(({ source }) => source.host === host);
  return own.map(({ source, text }) => `${source.file}\0${text}`).join('\0');
}

/** Each hook's review state, from its host. A host is asked on demand, and again when its files change. */
export class HostTrust implements vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<Project | undefined>();
  readonly onDidChange = this.changes.event;
  private readonly inquiries = new WeakMap<Project, Partial<Record<HostId, Inquiry>>>();
  private readonly trustListener = vscode.workspace.onDidGrantWorkspaceTrust(() => this.refresh());

  constructor(private readonly services: Services) {}

  /** Undefined if the host reviews no hooks, and while it is being asked about a hook that it may trust. */
  stateOf(project: Project, hook: HookEntry): TrustState | undefined {
    const inquiry = this.inquire(project, hook.source.host);
    const state = inquiry?.trustOf(hook);
    return inquiry?.isPending && state?.status === 'unconfirmed' ? undefined : state;
  }

  async answer(project: Project, host: HostId): Promise<TrustOf | undefined> {
    const inquiry = this.inquire(project, host);
    if (!inquiry) return undefined;
    const title = `Asking ${hosts[host].name} which hooks it trusts`;
    await vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title }, () => inquiry.done);
    return inquiry.trustOf;
  }

  /** Forgets the answers, as after a host was installed. */
  refresh(): void {
    for (const project of this.services.get(Projects).all) this.inquiries.delete(project);
    this.changes.fire(undefined);
  }

  dispose(): void {
    this.trustListener.dispose();
    this.changes.dispose();
  }

  private inquire(project: Project, host: HostId): Inquiry | undefined {
    const { trust } = hosts[host];
    if (!trust) return undefined;
    const { inventory } = project;
    const previous = this.inquiries.get(project)?.[host];
    if (previous?.inventory === inventory) return previous;
    const files = filesOf(host, inventory);
    if (previous?.files === files) return Object.assign(previous, { inventory });

    const ask = async (): Promise<void> => {
      // One process at a time, and none for files that have changed again meanwhile.
      await previous?.done;
      if (this.inquiries.get(project)?.[host] !== inquiry || !vscode.workspace.isTrusted) return;
      inquiry.trustOf = (await askTrust(host, project.places, process.env)) ?? inquiry.trustOf;
    };
    const done = ask()
      .catch((error) => this.services.log.warn(errorMessage(error)))
      .then(() => {
        inquiry.isPending = false;
        this.changes.fire(project);
      });
    const inquiry: Inquiry = { inventory, files, done, trustOf: trust.read(inventory.manifests), isPending: true };
    this.inquiries.set(project, { ...this.inquiries.get(project), [host]: inquiry });
    return inquiry;
  }
}
