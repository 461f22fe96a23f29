import { UserError } from '../../base/errors';
import { isRecord } from '../../base/json';
import { predates } from '../../base/versions';
import type { HostId } from '../../contract/places';
import { hosts, isToolEvent, matcherValues } from '../../hosts/hosts';
import { selectValues } from '../../hosts/matchers/matcher';
import type { Host } from '../../hosts/host';
import type { HostEvent } from '../../hosts/model';
import { shellTool } from '../../hosts/wire';
import { wires } from '../../hosts/wires';
import { planAdd, type NewHook } from '../editing/hook-changes';
import type { Plan } from '../editing/plan';
import { DIALECTS } from './dialects';
import { interpreterOf, isOnPath, launchCommand, newFile, type Language, type Site } from './launch';

/** The first field of the input of the first tool that the matcher selects. */
function toolField(host: Host, event: HostEvent, matcher: string | undefined): string[] {
  const { id } = host;
  const [tool = shellTool(wires[id])] = selectValues(id, event.name, matcher, matcherValues(id, event)) ?? [];
  const [key = 'tool_input', input] =
    Object.entries(host.sample(event.name, '.', tool)).find(([name]) => /^tool_?(input|args)$/i.test(name)) ?? [];
  return [key, ...Object.keys(isRecord(input) ? input : { command: '' }).slice(0, 1)];
}

function exampleField(host: HostId, event: HostEvent, matcher: string | undefined): string[] {
  if (isToolEvent(event)) return toolField(hosts[host], event, matcher);
  const telling = ['prompt', 'last_assistant_message', 'message', 'file_path'];
  const fields = [...event.inputFields, ...hosts[host].commonInputFields];
  return [...telling, event.matcher?.field ?? 'cwd', ...fields].filter((field) => fields.includes(field)).slice(0, 1);
}

function headerOf(host: HostId, event: HostEvent): string[] {
  const otherCodes = hosts[host].answers.refusesAboveTwo
    ? 'So does any higher code.'
    : 'Any other code is only a warning.';
  const contextSince = event.answerSince?.additionalContext;
  return [
    `${event.name} hook for ${hosts[host].name}. ${event.when}`,
    `The payload is JSON on stdin, with ${[...['session_id', 'cwd'].filter((field) => hosts[host].commonInputFields.includes(field)), ...event.inputFields].join(', ')}.`,
    event.plainStdout === 'result'
      ? 'This hook replaces the built-in behaviour: it must do the work, and print the resulting path.'
      : 'Exit 0 with no output to let things go on.',
    ...(event.exit2.blocks
      ? [`Exit 2 blocks: ${event.exit2.effect} ${event.failsClosed ? 'So does any other failure.' : otherCodes}`]
      : []),
    ...(predates(hosts[host].history?.oldestSupported, contextSince)
      ? [`Adding context here needs ${hosts[host].name} ${contextSince} or newer.`]
      : []),
  ];
}

/** A script that lets everything through, with the ways to answer that its event has, and an example in comments. */
export function scaffold(language: Language, host: HostId, event: HostEvent, matcher?: string): string {
  const dialect = DIALECTS[language];
  const commented = (lines: string[]): string => lines.map((line) => `${dialect.comment} ${line}`).join('\n');
  const { refusal } = event;
  const usualBlock =
    event.name === 'PermissionRequest' ? dialect.blockPermission : event.exit2.blocks && dialect.blockByExit;
  const block = refusal ? dialect.flatAnswer('block', refusal.answer, refusal.reasonIn) : usualBlock;
  const contextField = event.answerFields.find((name) => /^additional_?context$/i.test(name));
  const context =
    contextField &&
    (hosts[host].answersAtTopLevel ? dialect.flatAnswer('context', {}, contextField) : dialect.addContext(event.name));
  const field = exampleField(host, event, matcher);
  const example = dialect.example(field, block ? 'block' : context ? 'context' : 'log');
  const pieces = [
    `${dialect.shebang}\n${commented(headerOf(host, event))}\n${dialect.opening}`,
    block,
    context,
    event.inputFields.includes('stop_hook_active') &&
      `${commented(['Send the agent back once, not for ever.'])}\n${dialect.stopOnce}`,
    commented(['For example:', ...example.split('\n')]),
  ];
  return `${pieces.filter(Boolean).join(dialect.gap)}\n`;
}

interface NewScript {
  file: string;
  language: Language;
  event: HostEvent;
  matcher?: string;
  /** Adds further fields to the handler. */
  complete?: (handler: NewHook['handler']) => NewHook['handler'];
}

export function planScaffold({ file, language, event, matcher, complete }: NewScript, site: Site): Plan {
  const files = newFile(file, scaffold(language, site.source.host, event, matcher), site);
  if (files.length === 0) throw new UserError(`${file} exists already. Choose another name.`);
  const handler = { type: 'command', command: launchCommand(file, language, site) };
  const plan = planAdd(site.source, { event: event.name, matcher, handler: complete?.(handler) ?? handler }, files);
  const interpreter = interpreterOf(language, site);
  if (interpreter && !isOnPath(interpreter, site))
    plan.warnings.push(`${interpreter} is not on PATH, so the script cannot start until you install it.`);
  return plan;
}
