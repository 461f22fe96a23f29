import { createInterface } from 'node:readline';
import { errorMessage } from '../../../base/errors';
import type { PeerResponse } from './json-peer';
import { NEUTRAL_FOLDER } from '../../../base/processes';

/** The other end of a `JsonPeer`. The process ends with its input. */
export async function serveRequests(commands: Record<string, (request: never) => unknown>): Promise<void> {
  const respond = (response: PeerResponse): unknown => process.stdout.write(`\n${JSON.stringify(response)}\n`);
  const folder = process.cwd();
  for await (const line of createInterface({ input: process.stdin })) {
    const request = JSON.parse(line) as { seq: number; command: string; arguments: never };
    try {
      process.chdir(folder);
      respond({ request_seq: request.seq, success: true, body: await commands[request.command]?.(request.arguments) });
    } catch (error) {
      respond({ request_seq: request.seq, success: false, message: errorMessage(error) });
    }
    process.chdir(NEUTRAL_FOLDER);
  }
  // A plugin's timers or watchers must not outlive the service.
  process.exit();
}
