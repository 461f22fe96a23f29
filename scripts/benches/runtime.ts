// What the default install costs the agent, and the repository.
import { readdirSync, statSync } from 'node:fs';
import { ourHandlers, ourMatcherSelects } from '../../contract/registration';
import { RUNTIME_FORMS, type RuntimeForm } from '../../src/install/runtime-form';
import { payload } from '../../test/support/fixtures';
import { install } from '../../test/support/installer';
import { Scratch } from '../../test/support/scratch';
import { bareNode, interleavedMedians, processSubject, ratio, type Bench, type Figure } from '../support/measure';

const EVENTS = [
  'SessionStart',
  'UserPromptSubmit',
  'PreToolUse.Bash',
  'PostToolUse.Bash',
  'SubagentStart',
  'SubagentStop',
  'Stop',
  'SessionEnd',
];
const FOLDER = '.claude/hooks/hookwright';
const SETTINGS = '.claude/settings.json';

async function installed(form: RuntimeForm, features: object = {}): Promise<Scratch> {
  const scratch = new Scratch({ git: true, files: { '.claude/hookwright.json': { version: 1, features } } });
  await install(scratch, { form });
  return scratch;
}

function footprint(name: string, scratch: Scratch, most: { files?: number; kilobytes?: number } = {}): Figure[] {
  const sizes = readdirSync(scratch.path(FOLDER)).map((file) => statSync(scratch.path(`${FOLDER}/${file}`)).size);
  const kilobytes = sizes.reduce((sum, size) => sum + size) / 1000;
  return [
    { name: `Files committed, ${name}`, value: sizes.length, unit: '', atMost: most.files },
    { name: `Size committed, ${name}`, value: kilobytes, unit: 'KB', atMost: most.kilobytes },
  ];
}

export const bench: Bench = async () => {
  const [committed, shared] = await Promise.all(RUNTIME_FORMS.map((form) => installed(form)));
  const footprints = [
    ...footprint('by default', committed),
    ...footprint('without the hooks checker', await installed('committed', { checks: { disable: ['hooks'] } })),
    ...footprint('with the guard alone', await installed('committed', { guard: true, checks: false, receipts: false })),
    ...footprint('with a shared runtime', shared, { files: 1, kilobytes: 2 }),
  ];
  const hook = (scratch: Scratch, event: string) =>
    processSubject(
      scratch,
      [process.execPath, scratch.path(`${FOLDER}/hookwright.cjs`), '--host', 'claude', '--scope', 'project'],
      { input: payload(scratch, `claude/${event}`) },
    );
  // In a session's order, so that every Stop has a turn to end.
  const ms = await interleavedMedians<string>(
    {
      node: bareNode(committed),
      ...Object.fromEntries(EVENTS.map((event) => [event, hook(committed, event)])),
      shared: hook(shared, 'PreToolUse.Bash'),
    },
    { inOrder: true, rounds: 80 },
  );

  const onRead = ourHandlers(committed.readJson(SETTINGS)).filter(
    ({ event, matcher }) => event.includes('ToolUse') && ourMatcherSelects(matcher, 'Read'),
  );
  return [
    ...EVENTS.map((event) => ratio(`Default runtime on ${event}, to node -e 0`, ms[event], ms.node, 1.35)),
    ratio('Shared runtime on PreToolUse.Bash, to node -e 0', ms.shared, ms.node, 1.35),
    { name: 'Processes of ours on a Read', value: onRead.length, unit: '', atMost: 0 },
    { name: 'Lines of settings', value: committed.read(SETTINGS).trimEnd().split('\n').length, unit: '', atMost: 120 },
    ...footprints,
  ];
};
