// What the default install costs the agent.
import { ourHandlers, ourMatcherSelects } from '../../contract/registration';
import { payload } from '../../test/support/fixtures';
import { install } from '../../test/support/installer';
import { Scratch } from '../../test/support/scratch';
import { bareNode, interleavedMedians, processSubject, ratio, type Bench } from '../support/measure';

const EVENTS = ['SessionStart', 'UserPromptSubmit', 'PreToolUse.Read', 'PreToolUse.Bash', 'PostToolUse.Bash', 'Stop'];

export const bench: Bench = async () => {
  const scratch = new Scratch({
    git: true,
    files: { '.claude/hookwright.json': { version: 1, features: { guard: false } } },
  });
  await install(scratch);
  const runtime = scratch.path('.claude/hooks/hookwright/hookwright.cjs');
  const hook = (event: string) =>
    processSubject(scratch, [process.execPath, runtime, '--host', 'claude', '--scope', 'project'], {
      input: payload(scratch, `claude/${event}`),
    });
  const ms = await interleavedMedians<string>({
    node: bareNode(scratch),
    ...Object.fromEntries(EVENTS.map((event) => [event, hook(event)])),
  });

  const awaitedOnRead = ourHandlers(scratch.readJson('.claude/settings.json')).filter(
    ({ event, matcher, handler }) => event.includes('ToolUse') && ourMatcherSelects(matcher, 'Read') && !handler.async,
  );
  return [
    ...EVENTS.map((event) => ratio(`Default runtime on ${event}, to node -e 0`, ms[event], ms.node, 1.5)),
    { name: 'Synchronous hooks of ours on Read', value: awaitedOnRead.length, unit: '', atMost: 0 },
  ];
};
