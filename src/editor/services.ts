import * as vscode from 'vscode';
import { UserError } from '../../base/errors';

type ServiceClass<Service> = new (services: Services) => Service;

/** What the areas of the editor share. All of it ends when the extension does. */
export class Services {
  readonly log = vscode.window.createOutputChannel('Hookwright', { log: true });
  private readonly shared = new Map<ServiceClass<vscode.Disposable>, vscode.Disposable>();

  constructor(readonly context: vscode.ExtensionContext) {
    this.own(this.log);
  }

  /** The one instance of a shared service, made when first asked for. */
  get<Service extends vscode.Disposable>(serviceClass: ServiceClass<Service>): Service {
    if (!this.shared.has(serviceClass)) this.shared.set(serviceClass, this.own(new serviceClass(this)));
    return this.shared.get(serviceClass) as Service;
  }

  own<Owned extends vscode.Disposable>(disposable: Owned): Owned {
    this.context.subscriptions.push(disposable);
    return disposable;
  }

  /** Runs something that the user asked for, and tells them if it fails. Stacks go to the log. */
  async attempt(action: () => unknown): Promise<unknown> {
    try {
      return await action();
    } catch (error) {
      if (error instanceof UserError) {
        this.log.warn(error.message);
        void vscode.window.showErrorMessage(plainNotice(error.message));
      } else if (!(error instanceof vscode.CancellationError)) {
        this.log.error(error instanceof Error ? error : String(error));
        void vscode.window
          .showErrorMessage(plainNotice(`Hookwright failed: ${String(error)}`), 'Show Log')
          .then((choice) => choice && this.log.show());
      }
      return undefined;
    }
  }
}

/** Notifications turn `[label](command:…)` into a link, and their text often comes from a user's file. */
export function plainNotice(text: string): string {
  return text.replaceAll('](', ']\u200b(');
}

/** What the user picked or typed. Dismissing the prompt ends the command in silence. */
export function chosen<Choice>(choice: Choice | undefined): Choice {
  if (choice === undefined) throw new vscode.CancellationError();
  return choice;
}
