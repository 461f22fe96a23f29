import { asList, asText, isRecord } from '../../../base/json';
import type { LogRecord } from '../../../contract/log';
import { HOST_IDS, type HostId } from '../../../contract/places';
import { parseObject } from '../../../hosts/answer/stdout';
import { asMs, MAX_OUTPUT, runOutcome, type LineReader, type RunOutcome } from '../../../hosts/behaviour/records';
import { hosts } from '../../../hosts/hosts';
import { momentOf } from '../../../hosts/wire';
import { wires } from '../../../hosts/wires';

/** The weightiest first. */
const DECISIONS = ['failed', 'deny', 'block', 'ask', 'context'] as const;
const outcomes = new Map<string, RunOutcome>();

/** What the host made of the answer that the runtime gives for a decision. One that cannot ask refuses, for instance. */
function outcomeOf(host: HostId, name: string, decisions: Record<string, unknown>[]): RunOutcome {
  const weightiest = DECISIONS.find((word) => decisions.some(({ decision }) => decision === word));
  if (weightiest === 'failed') return weightiest;
  const wire = wires[host];
  const moment = weightiest && momentOf(wire.events, name);
  if (!moment) return 'ok';
  const key = `${host} ${name} ${weightiest}`;
  const answered = (): RunOutcome => {
    const { json } = wire.encode({ wire, name, moment, sessionId: '', cwd: '', payload: {} }, { [weightiest]: 'text' });
    return runOutcome(
      hosts[host].answers,
      { event: name },
      { exitCode: 0, stdout: JSON.stringify(json) ?? '', stderr: '' },
    );
  };
  const outcome = outcomes.get(key) ?? answered();
  outcomes.set(key, outcome);
  return outcome;
}

const MAX_NAME = 300;
const asName = (value: unknown): string | undefined => asText(value)?.slice(0, MAX_NAME);

const spell = (scope: unknown, async: boolean): string => `--scope ${asName(scope)}${async ? ' --async' : ''}`;
/** One text for all the records that share it: a label is kept and looked up for each. */
const LABELS = new Map<unknown, string[]>(
  ['project', 'local', 'user'].map((scope) => [scope, [spell(scope, false), spell(scope, true)]]),
);
const labelOf = (scope: unknown, async: boolean): string => LABELS.get(scope)?.[Number(async)] ?? spell(scope, async);

function describe(decision: Record<string, unknown>): string {
  const words = [decision.decision, decision.rule, decision.detail].map(asText).filter(Boolean);
  return `${asText(decision.feature) ?? ''}: ${words.join(' · ')}`;
}

/** Checks only the fields that it uses: the record's schema would double the time to open a full log. */
export const readLogLine: LineReader = (line) => {
  const record: Partial<Record<keyof LogRecord, unknown>> = parseObject(line) ?? {};
  const at = asMs(record.time);
  const session = asName(record.session);
  const event = asName(record.event);
  const host = HOST_IDS.find((id) => id === record.host);
  if (record.version !== 1 || at === undefined || !session || !event || !host) return [];

  const decisions = asList(record.decisions).filter(isRecord);
  const async = record.async === true;
  const { events } = wires[host];
  return [
    {
      session,
      host,
      event,
      subject: asName(
        record.tool ??
          record.cause ??
          (event === events['subagent-start'] || event === events['subagent-stop'] ? record.agentType : undefined),
      ),
      at,
      callId: asName(record.toolUseId),
      agentId: asName(record.agentId),
      continues: record.continues === true,
      summary: asName(record.summary),
      transcript: asText(record.transcript),
      payload: isRecord(record.payload) ? record.payload : undefined,
      run: {
        recordedIn: 'log',
        label: labelOf(record.scope, async),
        start: at,
        ms: asMs(record.ms),
        async,
        outcome: decisions.length > 0 ? outcomeOf(host, event, decisions) : 'ok',
        decisions: decisions.length > 0 ? decisions.map(describe).join('\n').slice(0, MAX_OUTPUT) : undefined,
      },
    },
  ];
};
