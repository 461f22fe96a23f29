// Asks the real Codex what it loads in many folders at once. Runs no hook.
import { prepareCodex, type CodexConfig } from '../codex';
import { HostProcess } from '../host-process';
import type { Env, Scratch } from '../scratch';
import { toolPath } from '../tools';
import { withIdleServer } from './idle-server';

interface CodexListing {
  hooks: { eventName: string; matcher: string | null; command?: string; sourcePath: string; enabled: boolean }[];
  warnings: string[];
  errors: { message: string }[];
}

export function listCodexFolders(
  scratch: Scratch,
  folders: string[],
  config: CodexConfig = {},
): Promise<CodexListing[]> {
  return withIdleServer((url) => ask(scratch, folders, prepareCodex(scratch, url, config)));
}

async function ask(scratch: Scratch, folders: string[], env: Env): Promise<CodexListing[]> {
  const host = new HostProcess(process.execPath, [toolPath('codex'), 'app-server'], {
    cwd: scratch.root,
    env,
    timeoutMs: 600_000,
  });
  host.send({ id: 1, method: 'initialize', params: { clientInfo: { name: 'hookwright-tests', version: '1' } } });
  await host.next(({ id }) => id === 1);
  host.send({ method: 'initialized' });
  host.send({ id: 2, method: 'hooks/list', params: { cwds: folders } });
  const reply = await host.next(({ id }) => id === 2);
  const { stderr } = await host.finish();
  if (!reply?.result) throw new Error(`Codex did not list its hooks: ${reply?.error?.message ?? stderr}`);
  return reply.result.data;
}
