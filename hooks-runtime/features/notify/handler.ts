import { basename } from 'node:path';
import * as z from 'zod/mini';
import { maskSecrets } from '../../../base/secrets';
import type { HookEvent } from '../../../hosts/event';
import type { Handler, RunContext } from '../../feature';
import { postNotice, type Notice } from '../../../contract/notices';
import { formatDuration } from '../../../contract/turns';
import { remember } from '../history';
import type { NotifyOptions } from './feature';
import { supports } from '../../../hosts/wire';

const WAITING_SINCE = 'notify_turn.json';

function noticeFor(
  event: HookEvent,
  { session, options, earlier, env }: RunContext<NotifyOptions>,
): Pick<Notice, 'text' | 'severity'> | undefined {
  const agent = event.wire.name;
  if (event.waiting) {
    const said = maskSecrets(event.waiting.message ?? '', env).slice(0, 200);
    return { text: said || `${agent} needs your input`, severity: 'warning' };
  }
  // A host with notifications sends one for a request that goes unanswered.
  if (event.moment === 'permission-request' && !supports(event.wire, 'notification')) {
    return { text: `${agent} needs your permission to use ${event.tool?.name}`, severity: 'warning' };
  }
  if (event.prompt && !event.prompt.machine) session.write(WAITING_SINCE, { startedAt: Date.now() });
  // With tasks still running, or the agent sent back, the work ends at a later stop.
  if (!event.stop || event.stop.backgroundTasks > 0 || earlier.some(({ block, context }) => block ?? context))
    return undefined;
  const startedAt = session.read(WAITING_SINCE, z.object({ startedAt: z.number() }))?.startedAt;
  const seconds = startedAt === undefined ? -1 : (Date.now() - startedAt) / 1000;
  if (seconds < options.minSeconds) return undefined;
  session.remove(WAITING_SINCE);
  return { text: `${agent} finished after ${formatDuration(seconds)}`, severity: 'info' };
}

export const handle: Handler<NotifyOptions> = async (event, run) => {
  const notice = noticeFor(event, run);
  if (!notice) return undefined;
  const inEditor = postNotice(run.state, notice) !== undefined;
  if (!inEditor) await (await import('./desktop.bundle')).notifyDesktop(basename(run.places.project), notice.text, run);
  const detail = inEditor ? 'in the editor' : 'on the desktop';
  remember(run.session, 'notify', { label: notice.text, detail });
  return { log: { decision: 'notified', rule: notice.severity === 'warning' ? 'needs-input' : 'finished', detail } };
};
