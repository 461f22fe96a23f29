import { inputFieldOf, toolIn } from '../../hosts/behaviour/samples';
import { join, resolve } from 'node:path';
import { isRecord } from '../../base/json';
import type { HostId } from '../../contract/places';
import { parseCondition } from '../../hosts/matchers/condition';
import { canonicalTool, eventOf, isToolEvent, matcherValues } from '../../hosts/hosts';
import { selectValues } from '../../hosts/matchers/matcher';
import { shellTool } from '../../hosts/wire';
import { wires } from '../../hosts/wires';
import type { HookEntry } from '../manifests/manifest';
import type { JsonObject } from '../../hosts/answer/stdout';
import { firingEvent } from './explain';
import { samplePayload } from './samples';
import { isFixedName } from '../../hosts/model';

/** A sample with a given value in the field that matchers see, and for a tool call maybe its command or file. */
export function sampleAbout(host: HostId, event: string, project: string, value?: string, detail?: string): JsonObject {
  const model = eventOf(host, event);
  if (!isToolEvent(model)) {
    const matched = model?.matcher &&
      !isFixedName(model.matcher) &&
      value !== undefined && {
        [model.matcher.field]: model.matcher.field === 'file_path' ? join(project, value) : value,
      };
    return { ...samplePayload(host, event, project), ...matched };
  }
  const sample = samplePayload(host, event, project, value);
  const input = sample[inputFieldOf(sample)];
  if (detail === undefined || !isRecord(input)) return sample;
  if (canonicalTool(host, toolIn(sample) ?? '') === shellTool(wires[host])) input.command = detail;
  else if ('file_path' in input) input.file_path = resolve(project, detail);
  return sample;
}

/** A sample that the hook's matcher and `if` accept, where one can be guessed. */
export function sampleFor(hook: HookEntry, project: string): JsonObject {
  const { host } = hook.source;
  const event = firingEvent(hook);
  const model = eventOf(host, event);
  const condition = hook.condition?.includes('(') ? parseCondition(hook.source.host, hook.condition) : undefined;
  const spelledOut = (hook.matcher ?? '')
    .replace(/\.[*+]/g, 'example')
    .replace(/[\\^$()]/g, '')
    .split(/[|,]/);
  const candidates = [condition?.tool, ...(model ? matcherValues(host, model) : []), ...spelledOut];
  const named = candidates.flatMap((candidate) => candidate?.trim() || []);
  const [value] = selectValues(host, event, hook.matcher, named) ?? [];
  const detail = condition?.pattern
    ?.replace(/:\*$/, '')
    .replace(/^\/|\*\*\//g, '')
    .replace(/\*+/g, 'example');
  return sampleAbout(host, event, project, value, detail);
}
