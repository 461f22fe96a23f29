// Gemini writes a message again each time one of its calls changes state. What a hook got after a call is not kept.
import { join } from 'node:path';
import { asList, asText, isRecord } from '../../base/json';
import { realPath } from '../../base/paths';
import { stringAt } from '../../base/syntax/tree';
import { parseObject } from '../answer/stdout';
import { readIndex } from '../files/plugins';
import { timeOf, transcriptsBelow, type PastCalls } from '../behaviour/past-calls';
import { geminiHome } from './registration';

export const geminiPastCalls: PastCalls = {
  events: ['BeforeTool'],
  transcripts(places) {
    const home = geminiHome(places);
    const project = realPath(places.project);
    const key = process.platform === 'win32' ? project.toLowerCase() : project;
    const name = stringAt(readIndex(join(home, 'projects.json')), 'projects', key);
    return name ? transcriptsBelow(join(home, 'tmp', name, 'chats')) : [];
  },
  async *read(lines) {
    const seen = new Set<string>();
    for await (const line of lines) {
      const calls = line.includes('"toolCalls"') ? asList(parseObject(line)?.toolCalls) : [];
      for (const call of calls.filter(isRecord)) {
        const [id, tool] = [asText(call.id), asText(call.name)];
        if (!id || !tool || seen.has(id)) continue;
        seen.add(id);
        yield { id, tool, at: timeOf(call), fields: { tool_input: call.args ?? {} } };
      }
    }
  },
};
