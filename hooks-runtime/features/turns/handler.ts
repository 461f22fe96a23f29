import type { Handler, Outcome, RunContext } from '../../feature';
import { listField } from '../../../base/flat-record';
import type { StateStore } from '../../../contract/state-store';
import {
  DURATIONS_FILE,
  DURATIONS_KEPT,
  formatDuration,
  readDurations,
  readTurn,
  TURN_FILE,
} from '../../../contract/turns';

const START_FILE = 'turn_start_timestamp.txt';
const EDITS_FILE = 'turn_edits.jsonl';

function startTurn(session: StateStore): void {
  const startedAt = Date.now();
  session.remove(EDITS_FILE);
  session.write(TURN_FILE, { number: (readTurn(session)?.number ?? 0) + 1, startedAt });
  session.writeText(START_FILE, `${startedAt / 1000}`);
}

function endTurn({ state, session }: RunContext<object>, continued: boolean): Outcome | undefined {
  const turn = readTurn(session);
  session.remove(START_FILE);
  // A Stop that ends a machine turn has no turn of its own; one after a blocked Stop makes the turn longer.
  if (!turn || (turn.endedAt !== undefined && !continued)) return undefined;
  const endedAt = Date.now();
  session.write(TURN_FILE, { ...turn, endedAt });
  const seconds = (endedAt - turn.startedAt) / 1000;
  if (seconds < 0) return undefined;

  const superseded = turn.endedAt === undefined ? undefined : (turn.endedAt - turn.startedAt) / 1000;
  const earlier = readDurations(state).filter((duration) => duration !== superseded);
  state.write(DURATIONS_FILE, { durations: [...earlier, seconds].slice(-DURATIONS_KEPT) });
  state.writeText('last_turn_duration.txt', formatDuration(seconds));
  const edited = new Set(
    session
      .readLines(
        EDITS_FILE,
        listField('files', (file) => typeof file === 'string'),
      )
      .flat(),
  );
  return { log: { decision: 'turn ended', metrics: { turn: turn.number, seconds, filesEdited: edited.size } } };
}

export const handle: Handler<object> = (event, run) => {
  if (event.prompt && !event.prompt.machine) startTurn(run.session);
  if (event.tool?.edits.length) run.session.append(EDITS_FILE, { files: event.tool.edits.map(({ path }) => path) });
  return event.stop && endTurn(run, event.stop.continued);
};
