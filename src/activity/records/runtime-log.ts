import { asList, asText, isRecord } from '../../../base/json';
import type { LogRecord } from '../../../contract/log';
import { HOST_IDS } from '../../../contract/places';
import { parseObject } from '../../../hosts/answer/stdout';
import { asMs, MAX_OUTPUT, type LineReader, type RunOutcome } from './sighting';

/** The weightiest first. */
const OUTCOMES: [decision: string, RunOutcome][] = [
  ['failed', 'failed'],
  ['deny', 'blocked'],
  ['block', 'blocked'],
  ['ask', 'asked'],
  ['context', 'context'],
];

const weightiest = (decisions: Record<string, unknown>[]): RunOutcome =>
  OUTCOMES.find(([word]) => decisions.some(({ decision }) => decision === word))?.[1] ?? 'ok';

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
  return [
    {
      session,
      host,
      event,
      subject: asName(record.tool ?? record.cause ?? (event.startsWith('Subagent') ? record.agentType : undefined)),
      at,
      callId: asName(record.toolUseId),
      agentId: asName(record.agentId),
      continues: record.continues === true,
      summary: asName(record.summary),
      transcript: asText(record.transcript),
      payload: isRecord(record.payload) ? record.payload : undefined,
      run: {
        witness: 'log',
        label: labelOf(record.scope, async),
        start: at,
        ms: asMs(record.ms),
        async,
        outcome: decisions.length > 0 ? weightiest(decisions) : 'ok',
        decisions: decisions.length > 0 ? decisions.map(describe).join('\n').slice(0, MAX_OUTPUT) : undefined,
      },
    },
  ];
};
