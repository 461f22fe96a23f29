// A payload to explain or run, with the truth about where it came from.
import { asText, isRecord } from '../../base/json';
import { displayPath } from '../../base/paths';
import type { Places } from '../../contract/places';
import type { JsonObject } from '../../hosts/answer/stdout';
import { inputFieldOf, toolIn } from '../../hosts/behaviour/samples';
import { eventOf, isToolEvent } from '../../hosts/hosts';
import type { Firing } from '../activity/session';
import { clip } from '../manifests/hook-name';
import { sampleAbout } from './fitting-sample';
import { findCall } from './history/find-calls';
import type { Origin } from './occurrence';
import { samplePayload, withoutSession } from './samples';

export interface Example {
  payload: JsonObject;
  origin: Origin;
}

/** A tool call's command or file, else its tool. */
function callIn(payload: JsonObject, project: string): string | undefined {
  const input = payload[inputFieldOf(payload)];
  const { command, file_path: file } = isRecord(input) ? input : {};
  const call = typeof file === 'string' ? displayPath(file, project) : (asText(command) ?? toolIn(payload));
  return call && `“${clip(call, 80)}”`;
}

/** For a payload that no host has sent. */
export function sampleExample(payload: JsonObject, project: string): Example {
  const call = callIn(payload, project);
  return {
    payload,
    origin: { note: call ? `This is a made-up sample call: ${call}.` : 'This is a made-up sample event.' },
  };
}

/** The most that the records hold of an event: its payload, its call in the transcript, or the log's summary. */
export async function recordedExample(firing: Firing, places: Places): Promise<Example> {
  const { host, event, subject, summary } = firing;
  const { project } = places;
  const call = firing.payload ? undefined : await findCall(firing, places);
  const whole = firing.payload
    ? withoutSession(firing.payload)
    : call && { ...samplePayload(host, event, project, call.tool), ...call.fields };
  if (whole) {
    const shown = callIn(whole, project);
    return {
      payload: whole,
      origin: { note: `This is the recorded ${shown ? `call ${shown}` : 'event'}.`, isReal: true },
    };
  }

  const payload = sampleAbout(host, event, project, subject, summary);
  if (!isToolEvent(eventOf(host, event))) {
    return { payload, origin: { note: 'The payload of this event was not recorded, so a sample stands in for it.' } };
  }
  const shown = callIn(payload, project);
  if (shown !== callIn(sampleAbout(host, event, project, subject), project)) {
    const note = `This call is rebuilt from the log's summary, ${shown}, which may be cut short or masked. The rest is a sample.`;
    return { payload, origin: { note } };
  }
  const note = `The input of this call was not recorded, so a sample stands in for it: ${shown}.`;
  return { payload, origin: { note, isInputUnknown: true } };
}
