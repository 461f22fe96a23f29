import type { Contributions } from '../contributions';

export const WALKTHROUGH = 'getStarted';

function step(id: string, title: string, text: string, button: string, command: string): object {
  return {
    id,
    title,
    description: `${text}\n[${button}](command:${command})`,
    media: { markdown: `media/walkthrough/${id}.md` },
    completionEvents: [`onCommand:${command}`],
  };
}

export const contributions = {
  commands: [{ command: 'hookwright.getStarted', title: 'Get Started' }],
  other: {
    walkthroughs: [
      {
        id: WALKTHROUGH,
        title: 'Get Started with Hookwright',
        description: 'Hand your coding agent its own errors, and see what its hooks really do.',
        steps: [
          step(
            'install',
            'Install the hooks',
            'Register Hookwright with your agent. Your other settings and hooks stay as they are.',
            'Install Hooks',
            'hookwright.install',
          ),
          step(
            'finding',
            'See a finding',
            'When the agent edits a file, it is told of the lint and type errors it made. You see the same list.',
            'Show Problems',
            'workbench.action.problems.focus',
          ),
          step(
            'lifecycle',
            'Open the diagram',
            'See where each hook sits in a session, and watch events light up as they fire.',
            'Show Lifecycle',
            'hookwright.showLifecycle',
          ),
          step(
            'test',
            'Test a hook',
            'Run any hook on a realistic event, with no agent, and read what the agent would make of its answer.',
            'Test Hook',
            'hookwright.testHook',
          ),
        ],
      },
    ],
  },
} as const satisfies Contributions;
