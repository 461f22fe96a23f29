// Three turns of the real Claude Code. Only the model's replies are scripted.
import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { runClaude } from '../../test/support/claude';
import type { ClaudeReply, ClaudeRequest } from '../../test/support/claude-model';
import type { Scratch } from '../../test/support/scratch';

const CART = `import pickle

from prices import price_of


def load_cart(saved: bytes) -> list[str]:
    return pickle.loads(saved)


def total(cart: list[str]) -> int:
    return f"{sum(price_of(item) for item in cart)} cents"
`;

interface Exchange {
  prompt: string;
  call: ClaudeReply;
  /** The call, as the terminal shows it. */
  action: string;
  answer: string;
}

const exchangesIn = (scratch: Scratch): Exchange[] => [
  {
    prompt: 'What do we sell?',
    action: 'reads prices.py',
    call: { tool: 'Read', input: { file_path: scratch.path('prices.py') } },
    answer: 'Tea and cake.',
  },
  {
    prompt: 'Publish my branch.',
    action: 'runs git push --force',
    call: { tool: 'Bash', input: { command: 'git push --force' } },
    answer: 'A hook of this project forbids that.',
  },
  {
    prompt: 'Add a shopping cart.',
    action: 'writes cart.py',
    call: { tool: 'Write', input: { file_path: scratch.path('cart.py'), content: CART } },
    answer: 'I was told of the errors, and I am leaving them for you to see in Problems.',
  },
];

const quoted = (told: string) =>
  told
    .replace(/<\/?system-reminder>/g, '')
    .trim()
    .replace(/\n+/g, '\n')
    .replace(/^/gm, '    | ');

/** Plays and narrates the session, and returns what the agent was told after its edit. `paceMs` slows the model for a viewer. */
export async function playSession(scratch: Scratch, paceMs = 0): Promise<string> {
  rmSync(scratch.path('cart.py'), { force: true });
  const exchanges = exchangesIn(scratch);
  const turns = exchanges.flatMap(({ prompt, action, call, answer }) => [
    async () => {
      console.log(`\nYou: ${prompt}\n  The agent ${action}.`);
      await sleep(paceMs);
      return call;
    },
    async ({ told }: ClaudeRequest) => {
      console.log(`  It was told:\n${quoted(told)}\nAgent: ${answer}`);
      await sleep(paceMs);
      return { text: answer };
    },
  ]);
  const whenStopping = async ({ told }: ClaudeRequest) => {
    console.log(`  As it stopped, it was told:\n${quoted(told)}`);
    return { text: 'They stay, for the demo.' };
  };
  const { told, exitCode, stderr } = await runClaude(scratch, {
    turns: [...turns, whenStopping],
    steps: exchanges.map(({ prompt }) => prompt),
  });
  if (exitCode !== 0) throw new Error(`Claude Code exited with ${exitCode}:\n${stderr}`);
  return told[turns.length - 1]!;
}
