// A question to the user in the editor, with a deadline. Silence never approves.
import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod/mini';
import type { FeatureView } from '../feature';
import { promptStore } from '../../contract/gates';
import { NOTICES_FOLDER, postNotice, takeAnswer } from '../../contract/notices';
import { safeName } from '../../contract/state-store';

const POLL_MS = 100;
/** A window that has not taken the question by then is not going to show it. */
const PICK_UP_MS = 10_000;

type Reply = 'approved' | 'declined' | 'expired' | 'no-editor';

/** `subject` is what an answer is about. Asking about it again in one prompt neither shows it again nor extends the deadline. */
export async function askInEditor(
  { state, session }: FeatureView<unknown>,
  subject: string,
  text: string,
  seconds: number,
): Promise<Reply> {
  const requests = promptStore(session);
  const record = `question-${safeName(subject)}.json`;
  let request = requests.read(
    record,
    z.object({ notice: z.string(), deadline: z.number(), declined: z.optional(z.boolean()) }),
  );
  if (request?.declined) return 'declined';
  const postedAt = Date.now();
  if (!request) {
    const deadline = postedAt + seconds * 1000;
    const notice = postNotice(state, { severity: 'warning', text, until: deadline, question: true });
    if (!notice) return 'no-editor';
    request = { notice, deadline };
    requests.write(record, request);
  }
  for (; Date.now() < request.deadline; await sleep(POLL_MS)) {
    const approved = takeAnswer(state, request.notice);
    if (approved === false) {
      requests.write(record, { ...request, declined: true });
      return 'declined';
    }
    const ignored = Date.now() - postedAt > PICK_UP_MS && state.child(NOTICES_FOLDER).has(request.notice);
    if (approved || ignored) {
      requests.remove(record);
      state.child(NOTICES_FOLDER).remove(request.notice);
      return approved ? 'approved' : 'no-editor';
    }
  }
  return 'expired';
}
