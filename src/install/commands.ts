// The command lines that start the runtime. Codex's trust covers them, so theirs must never change.
import { join } from 'node:path';
import { RUNTIME_ENTRY, runtimeFolder, type HostId, type InstallScope, type Places } from '../../contract/places';
import type { Interpreter } from './interpreter';

const PROJECT_RUNTIME = `.claude/hooks/hookwright/${RUNTIME_ENTRY}`;

// Codex names no project folder, and a worktree uses the main checkout's hooks. The script has no
// character that sh, fish or PowerShell would read inside double quotes.
const FIND_RUNTIME = [
  `const p=require('path'),has=require('fs').existsSync,r='${PROJECT_RUNTIME}';`,
  'let d=process.cwd();',
  "for(;;d=p.dirname(d))if(has(p.join(d,r))||has(p.join(d,'.git'))||d===p.dirname(d))break;",
  "if(has(p.join(d,r))===false)d=p.resolve(String(require('child_process').execSync('git rev-parse --git-common-dir')).trim(),'..');",
  'require(p.join(d,r))',
].join('');

const onWindows = process.platform === 'win32';
const forSh = (path: string): string =>
  `"${(onWindows ? path.replaceAll('\\', '/') : path).replace(/["$`\\]/g, '\\$&')}"`;
const forPowerShell = (path: string): string => `'${path.replaceAll("'", "''")}'`;

function launcher(places: Places, host: HostId, scope: InstallScope, { path, isEditor }: Interpreter): string {
  if (scope === 'project')
    return host === 'claude' ? `node "\${CLAUDE_PROJECT_DIR}/${PROJECT_RUNTIME}"` : `node -e "${FIND_RUNTIME}" --`;
  const script = join(runtimeFolder(places, scope), RUNTIME_ENTRY);
  if (onWindows && host === 'codex') {
    return `${isEditor ? '$env:ELECTRON_RUN_AS_NODE=1; ' : ''}& ${forPowerShell(path)} ${forPowerShell(script)}`;
  }
  return `${isEditor ? 'ELECTRON_RUN_AS_NODE=1 ' : ''}${forSh(path)} ${forSh(script)}`;
}

export function runtimeCommand(places: Places, host: HostId, scope: InstallScope, interpreter: Interpreter): string {
  return `${launcher(places, host, scope, interpreter)} --host ${host} --scope ${scope}`;
}

/** The absolute interpreter in one of our commands. Undefined in project scope, which uses the `node` on PATH. */
export function interpreterOf(command: string): Interpreter | undefined {
  const [, editor, sh, powerShell] =
    /^((?:\$env:)?ELECTRON_RUN_AS_NODE=1;? )?(?:"((?:[^"\\]|\\.)+)"|& '((?:[^']|'')+)')/.exec(command) ?? [];
  const path = sh?.replace(/\\(.)/g, '$1') ?? powerShell?.replaceAll("''", "'");
  return path === undefined ? undefined : { path, isEditor: editor !== undefined };
}
