import type { HostId } from '../../contract/places';
import type { JsonObject } from '../../hosts/answer/stdout';
import { hosts } from '../../hosts/hosts';
import { SAMPLE_SESSION } from '../../hosts/behaviour/samples';
import { shellTool } from '../../hosts/wire';
import { wires } from '../../hosts/wires';

export { SAMPLE_SESSION };

/** A payload in the shape that the host sends. `tool` counts only on events that carry one. */
export function samplePayload(host: HostId, event: string, project: string, tool = shellTool(wires[host])): JsonObject {
  return hosts[host].sample(event, project, tool);
}

/** A recorded payload cut loose from its session, so that a replay changes no state that hooks keep for it. */
export function withoutSession(payload: JsonObject): JsonObject {
  const transcripts = Object.keys(payload).filter((key) => /transcript_?path$/i.test(key) && payload[key]);
  const session = 'sessionId' in payload ? 'sessionId' : 'session_id';
  return { ...payload, [session]: SAMPLE_SESSION, ...Object.fromEntries(transcripts.map((key) => [key, ''])) };
}
