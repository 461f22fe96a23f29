// The steps that Add Hook, Edit Hook, Move Hook and the recipes share.
import * as vscode from 'vscode';
import type { HostId, Places } from '../../../contract/places';
import { hosts, isToolEvent, matcherValues, mcpToolName, toolsOfKind } from '../../../hosts/hosts';
import { matcherFaults } from '../../../hosts/matchers/matcher-faults';
import type { HandlerField, HostEvent } from '../../../hosts/model';
import { choicesOf, fieldText, readField } from '../../editing/field-values';
import { anyValueLabel } from '../../manifests/labels';
import type { Source } from '../../manifests/manifest';
import { hookScopesOf, standardSource } from '../../manifests/sources/standard';
import { plainLabel } from '../plain-label';
import { askText, pick } from '../prompts';
import { scopeItem, scopesToOffer } from '../scope-items';
import { plainNotice } from '../services';

export async function askEvent(
  title: string,
  among: readonly HostId[],
  fits = (_event: HostEvent): boolean => true,
): Promise<{ host: HostId; event: HostEvent }> {
  const items = among.flatMap((host) =>
    hosts[host].events.filter(fits).map((event) => ({
      label: event.name,
      description: [among.length > 1 && hosts[host].name, event.canBlock && 'can block'].filter(Boolean).join(' · '),
      detail: event.when,
      host,
      event,
    })),
  );
  return pick(title, 'On which event?', items);
}

/** Offers the known values, and takes whatever is typed. Undefined matches everything. */
export function askMatcher(title: string, host: HostId, event: HostEvent, current = ''): Promise<string | undefined> {
  if (!event.matcher) return Promise.resolve(undefined);
  const editTools = isToolEvent(event) ? toolsOfKind(host, 'edit') : [];
  const edits = editTools.length > 1 ? [editTools.join('|')] : [];
  const values = [
    ...edits,
    ...matcherValues(host, event),
    ...(isToolEvent(event) ? [mcpToolName(host, '.*', '')] : []),
  ];
  const known = [
    { label: anyValueLabel(event), matcher: undefined, alwaysShow: true },
    ...values.map((matcher) => ({ label: matcher, matcher })),
  ];
  const picker = vscode.window.createQuickPick<vscode.QuickPickItem & { matcher: string | undefined }>();
  const offer = (typed: string): void => {
    const [fault] = matcherFaults(host, event.name, typed);
    const detail = fault && `$(warning) ${plainLabel(`${fault.cause} ${fault.remedy}`)}`;
    const own = { label: plainLabel(typed), description: 'as typed', detail, matcher: typed, alwaysShow: true };
    picker.items = typed === '' || values.includes(typed) ? known : [own, ...known];
  };
  picker.title = plainLabel(title);
  picker.placeholder = `Match on which ${event.matcher.field}? Choose one, or type names joined by | or a regex`;
  picker.ignoreFocusOut = true;
  picker.value = current;
  offer(current);
  return new Promise<string | undefined>((resolve, reject) => {
    picker.onDidChangeValue(offer);
    picker.onDidAccept(() => picker.selectedItems[0] && resolve(picker.selectedItems[0].matcher));
    picker.onDidHide(() => reject(new vscode.CancellationError()));
    picker.show();
  }).finally(() => picker.dispose());
}

export async function askSource(title: string, places: Places, host: HostId, except?: Source): Promise<Source> {
  const items = scopesToOffer(hookScopesOf(places, host))
    .map((scope) => ({ scope, source: standardSource(places, host, scope) }))
    .filter(({ source }) => source.file !== except?.file)
    .map(({ scope, source }) => ({ ...scopeItem(scope, source.file, places), source }));
  return (await pick(title, 'In which scope?', items)).source;
}

/** Undefined when the field is to be left out. `caution` names a doubt about a value that is allowed all the same. */
export async function askField(
  title: string,
  field: HandlerField,
  current?: unknown,
  caution = (_text: string): string | undefined => undefined,
): Promise<unknown> {
  const choices = choicesOf(field)?.map((label) => ({ label, text: label }));
  const prompt = `${field.name}: ${field.description}${field.required || choices ? '' : ' Leave it empty to remove it.'}`;
  const validate = (typed: string): vscode.InputBoxValidationMessage | undefined => {
    const { fault } = readField(field, typed);
    const message = fault ?? caution(typed);
    const { Error: refused, Warning: doubted } = vscode.InputBoxValidationSeverity;
    // It may quote the value, and takes links as a notification does.
    return message ? { message: plainNotice(message), severity: fault ? refused : doubted } : undefined;
  };
  const text = choices
    ? (await pick(title, prompt, [...choices, { label: 'Not set', text: '' }])).text
    : await askText(title, prompt, fieldText(current), validate);
  const reading = readField(field, text);
  return reading.fault === undefined ? reading.value : current;
}
