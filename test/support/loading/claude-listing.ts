// Asks the real Claude Code what it loads. One process answers for many versions of the files.
import { claudeEnv, runClaude } from '../claude';
import { run } from '../run';
import type { Scratch } from '../scratch';
import { toolPath } from '../tools';
import { withIdleServer } from './idle-server';

export interface ClaudeListing {
  hooks: {
    event: string;
    matcher: string;
    source: string;
    pluginName?: string;
    type: string;
    commandText: string;
    disabled?: true;
  }[];
  eventCatalog: { name: string; supportsMatcher: boolean }[];
  /** Of files that are dropped whole. */
  errors?: { file: string; path: string; message: string }[];
}

/** Calls `use` with a function that lists the hooks of the settings files as they are at that moment. */
export async function withClaudeListing<Result>(
  scratch: Scratch,
  use: (list: () => Promise<ClaudeListing>) => Promise<Result>,
  options: { cwd?: string; args?: string[] } = {},
): Promise<Result> {
  let result!: Result;
  let requests = 0;
  await runClaude(scratch, {
    ...options,
    timeoutMs: 1_200_000,
    steps: [
      async (host) => {
        const ask = async (subtype: string) => {
          const id = `request-${requests++}`;
          host.send({ type: 'control_request', request_id: id, request: { subtype } });
          const reply = await host.next((event) => event.response?.request_id === id);
          if (!reply?.response.response)
            throw new Error(`Claude Code did not answer ${subtype}: ${JSON.stringify(reply)}`);
          return reply.response.response;
        };
        await ask('get_hooks_listing');
        result = await use(async () => {
          // This request makes the host read its files again at once.
          await ask('get_settings');
          return ask('get_hooks_listing');
        });
      },
    ],
  });
  return result;
}

/** The lines under "Invalid settings" in `claude doctor`, each of which starts with a file's path. */
export async function doctorComplaints(scratch: Scratch): Promise<string[]> {
  const { stdout } = await withIdleServer((url) =>
    run(scratch, toolPath('claude'), ['doctor'], { env: claudeEnv(scratch, url) }),
  );
  if (!stdout.includes('Claude Code doctor')) throw new Error(`claude doctor did not run:\n${stdout}`);
  return stdout.split('\n').flatMap((line) => (line.startsWith(`- ${scratch.root}`) ? [line.slice(2)] : []));
}
