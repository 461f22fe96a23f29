// A small Python project that already has hooks of its own, one of which can never fire.
import { runCli } from '../../test/support/run';
import { Scratch } from '../../test/support/scratch';

const command = (text: string) => ({ type: 'command', command: text });
const script = (name: string) => command(`"$CLAUDE_PROJECT_DIR"/.claude/hooks/${name}`);

const FILES = {
  'pyproject.toml': '[project]\nname = "shop"\nversion = "1.0.0"\n',
  'prices.py': `PRICES_IN_CENTS = {"tea": 350, "cake": 420}


def price_of(item: str) -> int:
    return PRICES_IN_CENTS[item]
`,
  '.gitignore': '__pycache__/\n.claude/settings.local.json\n',
  '.claude/hooks/no-force-push.sh': `#!/bin/sh
if grep -q 'push --force'; then
  echo 'Force pushes are not allowed in this project.' >&2
  exit 2
fi
`,
  '.claude/hooks/before-release.sh': '#!/bin/sh\ngit diff --quiet || exit 2\n',
  '.claude/settings.json': {
    permissions: { deny: ['Read(.env)'] },
    hooks: {
      PreToolUse: [
        { matcher: 'Bash', hooks: [script('no-force-push.sh')] },
        { matcher: 'Bash(uv publish *)', hooks: [script('before-release.sh')] },
      ],
    },
  },
  '~/.claude/settings.json': { hooks: { SessionStart: [{ hooks: [command('git log --oneline -5')] }] } },
};

/** The demo project with Hookwright installed, in a temporary folder or in `root`. */
export async function demoProject(root?: string): Promise<Scratch> {
  const scratch = new Scratch({ name: 'shop', files: FILES, tools: ['ruff', 'pyright'], git: true, root });
  const { code, stdout, stderr } = await runCli(scratch, ['install']);
  if (code !== 0) throw new Error(`"hookwright install" failed:\n${stdout}${stderr}`);
  return scratch;
}
