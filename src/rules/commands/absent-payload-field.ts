import type { Span } from '../../../base/shell/shell.bundle';
import { hosts, isToolEvent } from '../../../hosts/hosts';
import { parseMatcher } from '../../../hosts/matcher';
import { codeOf, mayServeOtherEvents, placeIn, rangeIn, type Code } from '../reading/code';
import { getsPayload, jqFilterOf } from '../reading/payload-readers';
import { inShellCode, shellRangeIn, spanOf } from '../reading/shell-code';
import { onCommands, type Subject } from '../reading/subject';
import type { Rule } from '../rule';

/** Names that people reach for, with the path that has the value. */
const MEANT: Record<string, string> = {
  file_path: 'tool_input.file_path',
  filePath: 'tool_input.file_path',
  command: 'tool_input.command',
  input: 'tool_input',
  toolInput: 'tool_input',
  params: 'tool_input',
  parameters: 'tool_input',
  tool: 'tool_name',
  toolName: 'tool_name',
  tool_output: 'tool_response',
  tool_result: 'tool_response',
  user_prompt: 'prompt',
  sessionId: 'session_id',
};

/** The telling fields of Claude Code's most guarded tools, the main one first. */
const TOOL_FIELDS = new Map([
  ['Bash', ['command']],
  ['Edit', ['file_path', 'old_string', 'new_string']],
  ['MultiEdit', ['file_path']],
  ['Write', ['file_path', 'content']],
  ['Read', ['file_path']],
]);
const TELLING_FIELDS = new Set([...[...TOOL_FIELDS.values()].flat(), 'path', 'file', 'filename', 'cmd']);

const PAYLOAD_VARIABLE =
  /\b(\w{1,40}) ?= ?(?:json\.loads?\(sys\.stdin|JSON\.parse\([\w.()'":]{0,40}readFileSync\((?:0|["']\/dev\/stdin))/;

interface FieldRead extends Span {
  field: string;
  inner?: string;
}

const jqReads = inShellCode(/\bjq\b/, ({ commands }): FieldRead[] =>
  commands.flatMap((command) => {
    const filter = jqFilterOf(command);
    const [, field, inner, rest = ''] = /^\s*\.(\w+)(?:\.(\w+))?(.*)$/s.exec(filter?.value ?? '') ?? [];
    // With another path to fall back on, the author knows that this one may be missing.
    return filter && field && !/\/\/\s*\./.test(rest) && getsPayload(command)
      ? [{ ...spanOf(filter), field, inner }]
      : [];
  }),
);

/** In Python or JavaScript: what is read straight from the variable that holds the payload. */
function variableReads({ facts: { text } }: Code): FieldRead[] {
  const variable = /sys\.stdin|readFileSync/.test(text) && PAYLOAD_VARIABLE.exec(text)?.[1];
  if (!variable) return [];
  const reads = text.matchAll(new RegExp(`(?<=(?<![\\w.])${variable}(?:\\.get\\(["']|\\[["']|\\??\\.))\\w+`, 'g'));
  return Array.from(reads, ({ 0: field, index }) => ({ field, start: index, end: index + field.length }));
}

/** The rest of a sentence that starts with the code's name. */
function toolFaultIn(inner: string, { hook, hostName }: Subject, isScript: boolean): string | undefined {
  const { source, event, matcher } = hook;
  if (source.host === 'codex')
    return inner === 'file_path'
      ? 'reads file_path, which Codex never sends. The files are named in the patch, tool_input.command.'
      : undefined;
  if (inner === 'filePath') return `reads filePath, which ${hostName} never sends. Use tool_input.file_path.`;
  const parsed = parseMatcher(source.host, event, matcher);
  // A script may serve other matchers too.
  if (isScript || parsed.kind !== 'names' || !TELLING_FIELDS.has(inner)) return undefined;
  const fields = parsed.names.map((tool) => TOOL_FIELDS.get(tool));
  if (!fields.every((own) => own && !own.includes(inner))) return undefined;
  return `reads tool_input.${inner}, which ${parsed.names.join(' or ')} never sends, so it finds nothing. Use tool_input.${fields[0]?.[0]}, or match another tool.`;
}

function faultIn({ field, inner }: FieldRead, code: Code, subject: Subject): string | undefined {
  const { hook, event } = subject;
  if (!event) return undefined;
  const host = hosts[hook.source.host];
  const known = [...host.commonInputFields, ...event.inputFields];
  const { text } = code.facts;
  if (known.includes(field)) {
    if (field !== 'tool_input' || !inner || !isToolEvent(event) || hook.matcher?.includes('mcp__')) return undefined;
    const hasFallback = code.target && (inner === 'filePath' ? text.includes('file_path') : /command|patch/.test(text));
    return hasFallback ? undefined : toolFaultIn(inner, subject, code.target !== undefined);
  }
  const meant = Object.hasOwn(MEANT, field) ? MEANT[field] : undefined;
  const holder = meant?.replace(/\..*/, '') ?? '';
  // A name that no event has may be newer than our model.
  if (!meant && !host.events.some(({ inputFields }) => inputFields.includes(field))) return undefined;
  // A script that reads the right field too has a fallback, and one with another event's fields may only log them.
  if (code.target && (!known.includes(holder) || new RegExp(`[."']${holder}\\b`).test(text))) return undefined;
  const remedy = known.includes(holder)
    ? `Use ${meant}.`
    : `It has ${event.inputFields.join(', ') || 'only the common fields'}.`;
  return `reads ${field}, which the ${hook.event} payload lacks, so it finds nothing. ${remedy}`;
}

/** Where the payload's variable is not known, only this one slip is told with certainty. */
function resultReads({ facts: { text } }: Code): FieldRead[] {
  const slip = /(?<=\.|\[["']|get\(["'])tool_(?:output|result)\b/.exec(text);
  return slip ? [{ field: slip[0], start: slip.index, end: slip.index + slip[0].length }] : [];
}

function otherReads(code: Code, { hook, command }: Subject): FieldRead[] {
  const { text } = code.facts;
  if (!code.target && command.commands.some(({ name }) => name === 'jq')) return [];
  const slips = hook.event === 'PostToolUse' && !text.includes('tool_response') ? resultReads(code) : [];
  const hasFallback = ({ field }: FieldRead): boolean => text.includes(MEANT[field]?.replace(/\..*/, '') ?? '');
  return [...slips, ...variableReads(code).filter((read) => Object.hasOwn(MEANT, read.field) && !hasFallback(read))];
}

export const absentPayloadField: Rule = {
  id: 'absent-payload-field',
  category: 'Commands',
  severity: 'warning',
  summary: "The hook reads a field that this event's payload lacks",
  description:
    'jq prints `null` for a missing field and exits 0, so the hook runs and does nothing. Usual slips are `.file_path` for `.tool_input.file_path`, `.tool_output` for `.tool_response`, tool fields on `Stop`, `.tool_input.command` under an `Edit` matcher, and `file_path` under Codex, whose edits arrive as one patch. [Events](events.md) lists the fields of each payload.',
  checkHook: onCommands(function* (subject) {
    const inShell = jqReads(subject);
    for (const code of codeOf(subject)) {
      const own = inShell.flatMap(([piece, read]) => (piece === code ? [read] : []));
      for (const read of [...own, ...otherReads(code, subject)]) {
        const fault = faultIn(read, code, subject);
        if (!fault || mayServeOtherEvents(code, subject)) continue;
        const range = (own.includes(read) ? shellRangeIn : rangeIn)(subject, code, read);
        yield { range, message: `${placeIn(code, read)} ${fault}` };
        if (code.target) break;
      }
    }
  }),
};
