// `run --history`.
import { UserError } from '../../base/errors';
import { absolutePath, displayPath } from '../../base/paths';
import { placesOf } from '../../contract/places';
import { canTryOnHistory, DEFAULT_CALL_LIMIT, findCalls } from '../debug/history/find-calls';
import { playCalls, replayWarning } from '../debug/history/play-calls';
import { replayReport, tallyOf } from '../debug/history/replay-report';
import { loadInstalledInventory } from '../debug/host-program';
import { including } from '../debug/loose-file';
import { hookName, isOurs } from '../manifests/hook-name';
import type { Hook, Inventory } from '../manifests/inventory';
import { selectHooks } from '../manifests/select-hooks';
import { printable } from '../wording';
import { UsageError, type Invocation, type Option, type Result } from './command';
import { hookJson } from './hook-json';
import { untilInterrupted } from './interrupt';
import { reportText } from './report-text';
import { warnInSubfolder } from './subfolder';

const MAX_CHOICES = 20;
const PROGRESS_LINES = 10;

export const historyOptions: Record<string, Option> = {
  history: { type: 'boolean', help: "Really run one hook on each of this project's recorded tool calls" },
  hook: {
    type: 'string',
    value: 'HOOK',
    help: 'The hook for --history: its name, FILE:LINE or a part of its command (default: the only one that fits)',
  },
  limit: {
    type: 'string',
    value: 'N',
    help: `How many of the latest calls --history plays (default: ${DEFAULT_CALL_LIMIT})`,
  },
};

function chosenHook({ cwd, text }: Invocation, inventory: Inventory, file: string | undefined): Hook {
  const [word, host, event] = ['hook', 'host', 'event'].map(text);
  const among = inventory.hooks.filter(
    ({ source, event: own }) =>
      source.file === (file ?? source.file) && source.host === (host ?? source.host) && own === (event ?? own),
  );
  const meant = word === undefined ? among.filter((hook) => !isOurs(hook)) : selectHooks(inventory, among, word);
  // One that was named and cannot be tried is passed on, so that the refusal says why.
  const [hook = word === undefined ? undefined : meant[0], ...others] = meant.filter(canTryOnHistory);
  if (!hook) {
    const wanted = word === undefined ? 'on a tool event can be tried on past calls' : `fits "${word}"`;
    throw new UserError(`No hook ${wanted}. "hookwright list" shows their names and places.`);
  }
  const elsewhere = others.filter(({ source, line }) => source.file !== hook.source.file || line !== hook.line);
  if (others.every((other) => !elsewhere.includes(other) && other.source.host !== hook.source.host)) return hook;
  const choices = [hook, ...others]
    .slice(0, MAX_CHOICES)
    .map((one) => `  ${displayPath(one.source.file, cwd)}:${one.line}  ${one.event}  ${hookName(one)}`);
  throw new UsageError(`Several hooks fit. Choose one with --hook, --event or --host:\n${choices.join('\n')}`);
}

function limitOf({ text }: Invocation): number {
  const limit = Number(text('limit') ?? DEFAULT_CALL_LIMIT);
  if (Number.isInteger(limit) && limit > 0) return limit;
  throw new UsageError(`--limit takes a positive whole number; not "${text('limit')}".`);
}

/** A terminal's line is redrawn. Anything else gets a few lines. */
function showProgress(done: number, total: number): void {
  const line = `Played ${done} of ${total}`;
  if (process.stderr.isTTY) process.stderr.write(`${line}\r`);
  else if (done > 0 && done % Math.max(PROGRESS_LINES, Math.ceil(total / PROGRESS_LINES)) === 0)
    process.stderr.write(`${line}\n`);
}

export async function runOnHistory(invocation: Invocation): Promise<Result> {
  const { cwd, env, text } = invocation;
  const stray = ['payload', 'tool', 'input', 'started-in', 'save', 'expect', 'with'].find(
    (option) => text(option) !== undefined,
  );
  if (stray) throw new UsageError(`--${stray} does not go with --history, which takes its calls from the transcripts.`);
  const limit = limitOf(invocation);
  warnInSubfolder(invocation);
  const named = text('file');
  const file = named && absolutePath(cwd, named);
  const loaded = await loadInstalledInventory(placesOf(cwd, env), env);
  const inventory = file ? including(loaded, file) : loaded;
  const hook = chosenHook(invocation, inventory, file);

  const replay = await untilInterrupted(async (cancel) => {
    const found = await findCalls(hook, inventory, { limit, cancel });
    if (found.calls.length > 0) process.stderr.write(`${printable(replayWarning(found))} Ctrl+C stops it.\n`);
    return playCalls(found, { env, cancel, onProgress: showProgress });
  });
  if (process.stderr.isTTY) process.stderr.clearLine(0);
  const { found, played } = replay;
  const report = replayReport(replay);
  const cancelled = played.length < found.calls.length;
  return {
    exitCode: cancelled ? 1 : 0,
    text: reportText(report),
    json: {
      hook: hookJson(hook, cwd),
      summary: report.headline,
      totals: { ...tallyOf(played), notFiring: found.passedOver },
      limited: found.limited,
      cancelled,
      calls: played.map(({ at, ...call }) => ({ at: at === undefined ? null : new Date(at).toISOString(), ...call })),
      notes: report.notes,
    },
  };
}
