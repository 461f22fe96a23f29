import type { HostId } from '../../contract/places';
import { parseCondition } from './condition';
import { asWildcard, FILE_TOOLS, isPlainPattern, looksLikeRegex } from './condition-patterns';
import { eventOf, hosts, isToolEvent } from '../hosts';
import type { TextFault } from './fault';
import { MAX_PATTERN_LENGTH, selectValues } from './matcher';
import { matcherFaults } from './matcher-faults';
import { partAt, type Part } from './matcher-parts';
import { PAUSED_CONDITION } from '../behaviour/matching';
import { isRespelling, nearMiss } from '../../base/near-miss';

export type ConditionFault = TextFault<'condition-off-tool-event' | 'dead-condition' | 'unchecked-condition'>;

type Diagnosis = Pick<ConditionFault, 'cause' | 'remedy'> & Partial<ConditionFault>;

const ONE_EACH = 'Give each its own handler.';

function formFault(host: HostId, condition: string): Diagnosis | undefined {
  if (/^\w+\([^()]*\)\s*(?:(?:\|\|?|,|&&|or |and )\s*)?\w+\(|^\w+\s*[|,]\s*\w+(?:$|[|,(])/.test(condition)) {
    return { cause: '"if" takes one permission rule, and this is several.', remedy: ONE_EACH };
  }
  if (/^(?:mcp__[\w*-]+|[\w-]+)(?:\(.*\))?$/s.test(condition)) return undefined;
  const tidied = condition.trim().replace(/^(\w+) +\(/, '$1(');
  const text = /^\w+\([^()]+$/.test(tidied) ? `${tidied})` : tidied;
  const isRule = /^\w+\(.*\)$/s.test(text);
  const { tool, pattern } = parseCondition(host, text);
  return {
    cause: `"${condition}" is not a permission rule.`,
    remedy: isRule ? `Write "${text}".` : 'Write a tool and a pattern, such as "Bash(git *)" or "Edit(*.ts)".',
    replacement: isRule ? { text, safe: pattern === undefined || isPlainPattern(tool, pattern) } : undefined,
  };
}

function toolFault(host: HostId, event: string, matcher: string | undefined, condition: string): Diagnosis | undefined {
  const { tool } = parseCondition(host, condition);
  const { name, tools, absentTools } = hosts[host];
  const part = partAt(0, condition.split('(')[0] ?? '');
  if (tool.startsWith('mcp__')) return undefined;
  if (Object.hasOwn(absentTools, tool)) {
    return {
      part,
      cost: 'nothing',
      cause: `${name} has no ${tool} tool.`,
      remedy: 'Remove this handler.',
    };
  }
  if (!tools.includes(tool)) {
    const meant = nearMiss(tool, tools);
    if (!meant) return undefined;
    return {
      part,
      cause: `No tool is spelled "${tool}".`,
      remedy: `Write "${meant}".`,
      replacement: { text: meant, safe: isRespelling(tool, meant) },
    };
  }
  if (selectValues(host, event, matcher, [tool])?.length !== 0) return undefined;
  // A matcher that is broken itself has its own fault.
  if (matcherFaults(host, event, matcher).some(({ cost }) => cost !== 'nothing')) return undefined;
  return {
    part,
    cause: `The condition is about ${tool}, which the matcher "${matcher}" never lets through.`,
    remedy: `Add ${tool} to the matcher, or change the condition.`,
  };
}

function regexFault(tool: string, part: Part): Diagnosis {
  const text = asWildcard(part.text);
  const example = tool === 'Bash' ? 'Bash(git *)' : `${tool}(*.ts)`;
  return {
    part,
    // "rm .*" does match the removal of a hidden file.
    cost: part.text.startsWith('^') ? 'never-runs' : 'misses',
    cause: 'The pattern is not a regex: * stands for any text, and a dot for a dot.',
    remedy: text ? `Write "${tool}(${text})".` : `Write it like "${example}".`,
    replacement: text ? { text, safe: false } : undefined,
  };
}

function lengthFault(condition: string): Diagnosis | undefined {
  if (condition.length <= MAX_PATTERN_LENGTH) return undefined;
  const cause = `This condition was not checked: it has more than ${MAX_PATTERN_LENGTH} characters.`;
  return { kind: 'unchecked-condition', cost: 'misses', cause, remedy: 'Shorten it, and filter in the script.' };
}

function patternFault(host: HostId, condition: string): Diagnosis | undefined {
  const { tool, pattern = '' } = parseCondition(host, condition);
  const part = partAt(condition.indexOf('(') + 1, condition.slice(condition.indexOf('(') + 1, -1));
  if (FILE_TOOLS.includes(tool) && /\||\{[^{}]*,[^{},]*\}/.test(pattern)) {
    return {
      part,
      cause: 'A file pattern has no alternatives: braces and bars stand for themselves.',
      remedy: ONE_EACH,
    };
  }
  if (looksLikeRegex(tool, pattern)) return regexFault(tool, part);
  if (tool !== 'Bash' || !/\||&&/.test(pattern)) return undefined;
  const cause = 'The pattern is compared with each command of a line on its own, so | and && match only inside quotes.';
  return { part, cost: 'misses', cause, remedy: 'Name one command, and give alternatives their own handlers.' };
}

/** What keeps a handler's `if` from ever being true. */
export function conditionFault(
  host: HostId,
  event: string,
  matcher: string | undefined,
  condition: string | undefined,
): ConditionFault | undefined {
  const model = eventOf(host, event);
  if (!model || !condition || condition === PAUSED_CONDITION) return undefined;
  const diagnosis: Diagnosis | undefined = isToolEvent(model)
    ? (lengthFault(condition) ??
      formFault(host, condition) ??
      toolFault(host, event, matcher, condition) ??
      patternFault(host, condition))
    : {
        kind: 'condition-off-tool-event',
        cause: `"if" is tested against a tool call, and ${event} has none.`,
        remedy: 'Remove it, and filter in the script if need be.',
      };
  return diagnosis && { kind: 'dead-condition', part: partAt(0, condition), cost: 'never-runs', ...diagnosis };
}
