import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from 'vscode-jsonrpc/node';
import { copilotEnv } from '../copilot';
import { serveOnLoopback } from '../loopback';
import type { Scratch } from '../scratch';
import { toolPath } from '../tools';

interface CopilotListing {
  hooks: { hookType: string; source: string; projectPath?: string; enabled: boolean }[];
  warnings: string[];
  errors: string[];
}

/** What Copilot itself says it loads in each of some folders of the scratch project. Runs no hook. */
export async function listCopilotHooks(scratch: Scratch, projectPaths: string[]): Promise<CopilotListing> {
  const model = await serveOnLoopback((_request, response) => response.writeHead(404).end());
  scratch.write({ '~/.copilot/config.json': { trustedFolders: [scratch.project] } });
  const server = spawn(toolPath('copilot'), ['--headless', '--stdio', '--no-auto-update'], {
    cwd: scratch.home,
    env: copilotEnv(scratch, model.url),
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const closed = once(server, 'close');
  const connection = createMessageConnection(
    new StreamMessageReader(server.stdout),
    new StreamMessageWriter(server.stdin),
  );
  connection.onClose(() => connection.dispose());
  connection.listen();
  try {
    return await connection.sendRequest<CopilotListing>('hooks.discover', { projectPaths });
  } finally {
    server.kill();
    model.close();
    await closed;
  }
}
