// In a real editor: opening a long history, an event's way to the screen, and what an idle window costs.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { timelineView } from '../../src/activity/views/timeline';
import { LifecyclePage, TimelinePage } from '../../test/support/editor/activity-pages';
import { Editor } from '../../test/support/editor/editor';
import { install } from '../../test/support/installer';
import { append, LOG, logLine, recordsOf } from '../../test/support/records';
import { Scratch } from '../../test/support/scratch';
import { median, type Bench, type Figure } from '../support/measure';

const HISTORY = { events: 100_000, perSession: 2000, perTurn: 50, perFile: 25_000 };
const SAMPLES = { openings: 3, events: 15, idleSpells: 7 };
/** A folder with no hooks and no history, in which the extension starts only on demand. */
const BARE = '../bare';
const IDLE_MS = 3000;
const SETTLE_MS = 4000;

const sessionOf = (index: number) =>
  `00000000-0000-4000-8000-${String(Math.floor(index / HISTORY.perSession)).padStart(12, '0')}`;

function writeHistory(scratch: Scratch): void {
  const start = Date.now() - HISTORY.events * 1000;
  const lines = Array.from({ length: HISTORY.events }, (_, index) => {
    const call = { tool: 'Edit', toolUseId: `toolu_${(index - 1) >> 1}`, summary: `src/module-${index % 97}.ts` };
    const step = index % HISTORY.perTurn;
    const event = { 0: 'UserPromptSubmit', [HISTORY.perTurn - 1]: 'Stop' }[step];
    const fields = event ? { event } : { event: step % 2 ? 'PreToolUse' : 'PostToolUse', ...call };
    return logLine({ ...fields, session: sessionOf(index), time: start + index * 1000, ms: 30 + (index % 40) });
  });
  for (let from = 0; from < lines.length; from += HISTORY.perFile) {
    const file = from + HISTORY.perFile < lines.length ? LOG.replace('.jsonl', `-${start + from}-1.jsonl`) : LOG;
    append(scratch, file, lines.slice(from, from + HISTORY.perFile).join(''));
  }
}

/** From the command to the latest events on screen, in a new extension host. Earlier log files are read behind it. */
async function openingMs(editor: Editor, folder: string): Promise<number> {
  await editor.runCommand('View: Close All Editors');
  await editor.openFolders([folder]);
  await sleep(SETTLE_MS);
  await editor.runCommand('Hookwright: Show Timeline');
  const start = Date.now();
  const rows = new TimelinePage(editor).timeline.locator('.event, .empty');
  // The driver's own waiting backs off to half a second.
  while (!(await rows.count().catch(() => 0))) {
    if (Date.now() - start > 60_000) throw new Error('The timeline did not open.');
    await sleep(50);
  }
  return Date.now() - start;
}

/** From the write to the log to the frame in which the diagram counts the event. */
async function latencyMs(editor: Editor, scratch: Scratch): Promise<number> {
  const canvas = editor.webview().locator('.canvas');
  const watch = await canvas.evaluateHandle((element) => ({
    drawn: new Promise<number>((resolve) => {
      new MutationObserver(() => requestAnimationFrame(() => resolve(Date.now()))).observe(element, {
        childList: true,
      });
    }),
  }));
  const time = Date.now();
  append(scratch, LOG, logLine({ session: sessionOf(HISTORY.events - 1), time }));
  return (await watch.evaluate(({ drawn }) => drawn)) - time;
}

/** The share of a core that the latest extension host's main thread takes. */
async function idlePercent(scratch: Scratch): Promise<number | undefined> {
  if (process.platform !== 'linux') return undefined;
  // Long enough for start-up and the garbage collection after it to be over.
  await sleep(3 * IDLE_MS);
  const files = readdirSync(scratch.root, { recursive: true, encoding: 'utf8' });
  const log = files
    .filter((file) => basename(file) === 'remoteexthost.log')
    .sort()
    .at(-1)!;
  const [, pid] = [...readFileSync(join(scratch.root, log), 'utf8').matchAll(/pid (\d+) started/g)].at(-1)!;
  const busyMs = () => Number(readFileSync(`/proc/${pid}/schedstat`, 'utf8').split(' ')[0]) / 1e6;
  // The editor has bursts of its own, also without this extension, so one spell would not tell.
  const shares: number[] = [];
  while (shares.length < SAMPLES.idleSpells) {
    const before = busyMs();
    await sleep(IDLE_MS);
    shares.push(((busyMs() - before) / IDLE_MS) * 100);
  }
  return median(shares);
}

async function sampled(
  name: string,
  count: number,
  atMost: number | undefined,
  measure: () => Promise<number>,
): Promise<Figure> {
  const times: number[] = [];
  while (times.length < count) times.push(Math.round(await measure()));
  return { name, value: median(times), unit: 'ms', atMost, detail: `median of ${times.join(', ')}` };
}

async function readingMs(scratch: Scratch): Promise<number> {
  const start = performance.now();
  const sources = await recordsOf(scratch);
  timelineView({ kind: 'all', text: '', open: {}, more: {} }, sources);
  const ms = performance.now() - start;
  const events = sources.sessions.flatMap(({ firings }) => firings).length;
  if (events !== HISTORY.events) throw new Error(`Only ${events} events were read.`);
  return ms;
}

export const bench: Bench = async () => {
  const scratch = new Scratch({ files: { [`${BARE}/README`]: '' } });
  await install(scratch);
  writeHistory(scratch);
  const { openings, events } = SAMPLES;
  const figures = [await sampled('100,000 events, read and profiled', openings, 1000, () => readingMs(scratch))];
  const editor = await new Editor(scratch, { folders: [BARE] }).open();
  try {
    // Nothing has activated the extension yet, so this is what the editor takes by itself.
    const baseline = await idlePercent(scratch);
    figures.push(
      await sampled('no events, command to timeline', openings, undefined, () => openingMs(editor, BARE)),
      await sampled('100,000 events, command to timeline', openings, 1000, () => openingMs(editor, '.')),
    );
    await editor.runCommand('View: Close All Editors');
    await new LifecyclePage(editor).open();
    const idle = await idlePercent(scratch);
    figures.push(
      await sampled('event to screen', events, 300, () => sleep(400).then(() => latencyMs(editor, scratch))),
    );
    if (idle === undefined || baseline === undefined) console.log('Idle work is measured on Linux only.');
    else {
      const detail = `${idle.toFixed(2)} with the diagram open, ${baseline.toFixed(2)} without Hookwright`;
      figures.push({
        name: 'added to an idle extension host',
        value: idle - baseline,
        unit: '% of a core',
        atMost: 0.5,
        detail,
      });
    }
  } finally {
    await editor.close();
  }
  return figures;
};
