// Fixed, whatever features are on and whichever release installs it: any change would cost the user their trust of these hooks.
import { join, resolve } from 'node:path';
import type { Places } from '../../contract/places';
import { ourMatcherSelects } from '../../contract/registration';
import { PROJECT_RUNTIME, systemShell, userLauncher } from '../wiring/launcher';
import type { Registration } from '../wire';

export const codexHome = ({ home, homeVariables }: Places): string =>
  homeVariables.CODEX_HOME ?? resolve(home, '.codex');

// Codex names no project folder, and a worktree uses the main checkout's hooks. The script has no
// character that sh, fish or PowerShell would read inside double quotes.
const FIND_RUNTIME = [
  `const p=require('path'),has=require('fs').existsSync,r='${PROJECT_RUNTIME}';`,
  'let d=process.cwd();',
  "for(;;d=p.dirname(d))if(has(p.join(d,r))||has(p.join(d,'.git'))||d===p.dirname(d))break;",
  "if(has(p.join(d,r))===false)d=p.resolve(String(require('child_process').execSync('git rev-parse --git-common-dir')).trim(),'..');",
  'require(p.join(d,r))',
].join('');

const TIMEOUTS = {
  SessionStart: 60,
  UserPromptSubmit: 60,
  PreToolUse: 900,
  PermissionRequest: 60,
  PostToolUse: 900,
  SubagentStart: 60,
  SubagentStop: 60,
  Stop: 900,
  SessionEnd: 3,
};

export const registration: Registration = {
  scopes: ['project', 'user'],
  file: (places, scope) => join(scope === 'user' ? codexHome(places) : join(places.project, '.codex'), 'hooks.json'),
  readsMainCheckout: true,
  fixed: true,
  launcher: (places, scope, interpreter) =>
    scope === 'project' ? `node -e "${FIND_RUNTIME}" --` : userLauncher(places, interpreter, systemShell()),
  entries: (_subscriptions, command) =>
    Object.entries(TIMEOUTS).map(([event, timeout]) => ({
      event,
      matcher: undefined,
      handler: { type: 'command', command, timeout },
    })),
  selects: ourMatcherSelects,
};
