// Asks `codex app-server` which hooks Codex loads and trusts in a folder.
import { createInterface } from 'node:readline';
import spawn from 'cross-spawn';
import * as z from 'zod/mini';
import { UserError } from '../../base/errors';
import { killTree } from '../../base/kill-tree';
import { realPath } from '../../base/paths';
import type { Places } from '../../contract/places';
import { version } from '../../package.json';
import { excerpt, parseObject } from '../answer/stdout';
import type { TrustOf, TrustState } from '../behaviour/trust';
import { positionOf, trustState } from './trust';

const ANSWER_TIMEOUT_MS = 20_000;

const listedHook = z.object({
  key: z.string(),
  sourcePath: z.string(),
  enabled: z.boolean(),
  trustStatus: z.string(),
});
const listingReply = z.object({
  data: z.tuple([z.object({ hooks: z.array(listedHook), warnings: z.array(z.string()) })]),
});

function requestListing(program: string, places: Places, env: NodeJS.ProcessEnv): Promise<unknown> {
  const detached = process.platform !== 'win32';
  // Started outside the project, which is named in the request.
  const child = spawn(program, ['app-server'], { cwd: places.home, env, detached, windowsHide: true });
  const send = (message: object): void => void child.stdin?.write(`${JSON.stringify(message)}\n`);
  const timer = setTimeout(() => killTree(child), ANSWER_TIMEOUT_MS);
  let result: unknown;
  let complaint = '';
  child.stdin?.on('error', () => {});
  child.stderr?.on('data', (chunk: Buffer) => (complaint = chunk.toString()));
  send({ id: 1, method: 'initialize', params: { clientInfo: { name: 'hookwright', version } } });
  if (child.stdout) {
    createInterface({ input: child.stdout }).on('line', (line) => {
      const reply = parseObject(line);
      if (reply?.id === 1) {
        send({ method: 'initialized' });
        send({ id: 2, method: 'hooks/list', params: { cwds: [places.project] } });
      } else if (reply?.id === 2) {
        result = reply.result;
        if (reply.error) complaint = JSON.stringify(reply.error);
        child.stdin?.end();
      }
    });
  }
  return new Promise((resolve, reject) => {
    child.on('error', (error) => (complaint = error.message));
    child.on('close', () => {
      clearTimeout(timer);
      const cause = complaint ? `: ${excerpt(complaint)}` : '';
      if (result) resolve(result);
      else reject(new UserError(`Codex did not list its hooks${cause}. Check that "codex" starts, and update it.`));
    });
  });
}

export async function askTrust(program: string, places: Places, env: NodeJS.ProcessEnv): Promise<TrustOf> {
  const reply = listingReply.safeParse(await requestListing(program, places, env));
  if (!reply.success) throw new UserError('This Codex lists its hooks in a form that Hookwright does not know.');
  const [{ hooks }] = reply.data.data;
  return (hook) => {
    const position = positionOf(hook);
    const file = realPath(hook.source.file);
    const listed = hooks.find(({ key, sourcePath }) => key.endsWith(position) && realPath(sourcePath) === file);
    return trustState(listed ? statusOf(listed) : 'unlisted');
  };
}

function statusOf({ enabled, trustStatus }: z.infer<typeof listedHook>): TrustState['status'] {
  if (!enabled) return 'disabled';
  if (trustStatus === 'trusted' || trustStatus === 'managed') return 'trusted';
  return trustStatus === 'modified' ? 'modified' : 'untrusted';
}
