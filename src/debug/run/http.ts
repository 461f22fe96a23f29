import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { errorCode, errorMessage } from '../../../base/errors';
import { asList, asText, isRecord } from '../../../base/json';
import type { HookEntry } from '../../manifests/manifest';
import type { Answer } from '../../../hosts/answer/verdict';
import { timeoutSeconds } from './launch';
import { collect, deadline } from './process';

/** A header may use the variables in `allowedEnvVars`. Any other becomes empty. */
function headersOf({ fields }: HookEntry, env: NodeJS.ProcessEnv): Record<string, string> {
  const allowed = asList(fields.allowedEnvVars);
  const expand = (value: unknown): string =>
    (asText(value) ?? '').replace(/\$\{([A-Z_]\w*)\}|\$([A-Z_]\w*)/g, (_written, braced?: string, bare?: string) => {
      const name = braced ?? bare ?? '';
      return (allowed.includes(name) && env[name]) || '';
    });
  const written = Object.entries(isRecord(fields.headers) ? fields.headers : {});
  return {
    'content-type': 'application/json',
    ...Object.fromEntries(written.map(([name, value]) => [name, expand(value)])),
  };
}

/** Posts a payload to an http hook. Like the host, it follows no redirect. Only cancellation rejects. */
export async function postPayload(
  hook: HookEntry,
  body: string,
  env: NodeJS.ProcessEnv,
  cancel?: AbortSignal,
): Promise<Answer> {
  const timeout = deadline(timeoutSeconds(hook) * 1000);
  const signal = AbortSignal.any(cancel ? [timeout, cancel] : [timeout]);
  try {
    const url = new URL(asText(hook.fields.url) ?? '');
    const { request: send } = await (url.protocol === 'https:' ? import('node:https') : import('node:http'));
    const request = send(url, { method: 'POST', headers: headersOf(hook, env), signal, agent: false });
    // A failure after the response has begun is reported by the response.
    request.on('error', () => {}).end(body);
    const [response] = (await once(request, 'response')) as [IncomingMessage];
    const received = collect(response);
    await once(response, 'end');
    const status = response.statusCode ?? 0;
    const output = { stdout: received.text(), stderr: '', cut: received.cut() };
    if (status >= 200 && status < 300) return { ...output, exitCode: 0 };
    return { ...output, exitCode: null, startError: `The server answered ${status}. Only a 2xx response can decide.` };
  } catch (error) {
    cancel?.throwIfAborted();
    const nothing = { exitCode: null, stdout: '', stderr: '' };
    if (timeout.aborted) return { ...nothing, timedOut: true };
    const cause = errorCode(error) === 'ECONNREFUSED' ? 'nothing listens there (ECONNREFUSED)' : errorMessage(error);
    return { ...nothing, startError: `The request failed: ${cause}. The host shows this error on every call.` };
  }
}
