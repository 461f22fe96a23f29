import * as z from 'zod/mini';
import { SHELL_TOOLS } from '../../../hosts/event';
import { defineFeature, option, type OptionsOf } from '../../feature';
import { regexText, texts } from '../option-schemas';

const options = {
  agentTypes: option(() => z.array(z.string()), [], 'The subagent types to watch; none means every agent'),
  patterns: option(() => z.array(regexText()), [], 'More regular expressions for text that must not leave', 'append'),
  allow: option(texts, [], 'Texts that may leave, such as a public address'),
};

export type PrivacyOptions = OptionsOf<typeof options>;

export const privacy = defineFeature<PrivacyOptions>({
  id: 'privacy',
  summary: 'Keep e-mail addresses and tokens out of web requests',
  protective: true,
  options,
  subscriptions: () => [
    { moment: 'prompt' },
    { moment: 'before-tool', tools: [...SHELL_TOOLS, 'web-fetch', 'web-search'] },
  ],
  handler: async () => (await import('../gates.bundle')).privacy,
  inspector: () => import('./inspect'),
});
