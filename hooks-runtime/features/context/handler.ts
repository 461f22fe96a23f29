import { realpathSync } from 'node:fs';
import { UserError } from '../../../base/errors';
import type { Handler, Outcome, RunContext } from '../../feature';
import { isInside } from '../../../base/paths';
import { MEGABYTE, readText } from '../../../base/text-file';
import { DEFAULT_CONTEXT_FILE, type ContextOptions } from './feature';
import { contextFile, COUNTER_FILE, promptsSince } from './state';

function inject(
  { options, places, trusted, state }: RunContext<ContextOptions>,
  occasion: string,
): Outcome | undefined {
  const file = contextFile(options.file, places);
  const text = readText(file, MEGABYTE)?.replaceAll('\r\n', '\n').trim();
  if (text === undefined && options.file !== DEFAULT_CONTEXT_FILE) {
    throw new UserError(`${file} does not exist. Create it, or correct "file" in the options of "context".`);
  }
  if (!text) {
    const detail = `${options.file} is missing or empty`;
    // Once a project: under a user install, most projects have no such file.
    const message = state.claim('context_missing')
      ? `Hookwright context: ${detail}. Write there what the agent should keep in mind.`
      : undefined;
    return { message, log: { decision: 'skipped', detail } };
  }
  if (!trusted && isInside(places.project, file) && !isInside(realpathSync(places.project), realpathSync(file))) {
    throw new UserError(`${file} links out of the project. Run "hookwright trust" to allow it.`);
  }
  // encodeInto never cuts a character in half.
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(options.maxBytes));
  const rest = read < text.length ? `\n[Cut at ${options.maxBytes} bytes. The rest is in ${file}.]` : '';
  return {
    context: `From ${options.file}:\n${text.slice(0, read)}${rest}`,
    log: { rule: occasion, detail: options.file },
  };
}

export const handle: Handler<ContextOptions> = (event, run) => {
  if (event.prompt?.machine) return undefined;
  if (!event.prompt) {
    run.session.remove(COUNTER_FILE);
    return inject(run, event.cause ?? 'startup');
  }
  const prompts = promptsSince(run.session) + 1;
  const due = prompts >= run.options.every;
  run.session.write(COUNTER_FILE, { prompts: due ? 0 : prompts });
  return due ? inject(run, 'reminder') : undefined;
};
