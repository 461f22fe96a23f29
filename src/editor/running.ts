import * as vscode from 'vscode';

/** The editor's environment without what it sets for its own processes, which an agent's hooks would not see. */
export function agentEnvironment(): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(VSCODE|ELECTRON)_/.test(name)));
}

export function signalOf(token: vscode.CancellationToken): AbortSignal {
  const controller = new AbortController();
  token.onCancellationRequested(() => controller.abort(new vscode.CancellationError()));
  return controller.signal;
}

export async function cancellable<Result>(
  title: string,
  work: (cancel: AbortSignal, progress: vscode.Progress<{ message: string; increment: number }>) => Promise<Result>,
): Promise<Result> {
  const options = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
  return vscode.window.withProgress(options, (progress, token) => work(signalOf(token), progress));
}
