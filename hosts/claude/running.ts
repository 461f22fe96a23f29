import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { asText } from '../../base/json';
import { isInside } from '../../base/paths';
import { programsOnPath } from '../../base/programs';
import { ON_WINDOWS, powerShell, type Running } from '../behaviour/running';
import { transcriptFolderName } from './records';

const PLACEHOLDER = /\$\{(CLAUDE_(?:PROJECT_DIR|PLUGIN_ROOT|PLUGIN_DATA))\}/g;

function gitBash(env: NodeJS.ProcessEnv): string | undefined {
  const besideGit = programsOnPath('git', env).map((git) => join(git, '..', '..', 'bin', 'bash.exe'));
  const usual = env.ProgramFiles ? [join(env.ProgramFiles, 'Git', 'bin', 'bash.exe')] : [];
  return env.CLAUDE_CODE_GIT_BASH_PATH || [...usual, ...besideGit].find((file) => existsSync(file));
}

export const claudeRunning: Running = {
  marks: (payload) => 'prompt_id' in payload || /[\\/]projects[\\/]/.test(asText(payload.transcript_path) ?? ''),
  // `cwd` follows `cd`, so a subfolder counts as the start only with proof: a fresh session, or the transcript's place.
  startFolder(payload, cwd, project) {
    if (payload.hook_event_name === 'SessionStart' && payload.source === 'startup') return cwd;
    const transcriptFolder = basename(dirname(asText(payload.transcript_path) ?? ''));
    for (let folder = cwd; !isInside(folder, project); folder = dirname(folder)) {
      if (transcriptFolderName(folder) === transcriptFolder) return folder;
    }
    return project;
  },
  readOnlyAtStart: '.claude/settings.json',
  twins: {
    keep: 'last',
    key: ({ owner, target, args, condition = '', fields }) => [
      owner,
      fields.type,
      target,
      args,
      condition,
      fields.shell ?? 'bash',
      fields.input,
    ],
  },
  refusal({ command, args, inSettings }, startedIn) {
    if (args && /\s/.test(command) && !command.includes('${') && !existsSync(resolve(startedIn, command))) {
      return `With "args", "command" is the program alone, and no program is named "${command}".`;
    }
    const namesPlugin = [command, ...(args ?? [])].some((word) => word.includes('${CLAUDE_PLUGIN_ROOT}'));
    return namesPlugin && inSettings
      ? 'Claude Code refuses a settings hook that names ${CLAUDE_PLUGIN_ROOT}, which only plugins have.'
      : undefined;
  },
  usesSh: true,
  shell(fields, env) {
    const bash = ON_WINDOWS ? gitBash(env) : '/bin/sh';
    return fields.shell !== 'powershell' && bash ? [bash, '-c'] : powerShell(env, '-ExecutionPolicy', 'Bypass');
  },
  // Left to itself, PowerShell would read a placeholder as a variable of its own, and turn exit code 2 into 1.
  forPowerShell: (command) =>
    `${command.replace(PLACEHOLDER, '$${env:$1}')}\n; if (-not $?) { if ($LASTEXITCODE -eq 2) { exit 2 } }`,
  windowsShell: 'bash',
  headless: {
    program: 'claude',
    package: 'claude-code',
    starts: ['-p', '--print'],
    withoutHooks: ['--bare', '--safe-mode', '--settings', '--setting-sources'],
  },
  streams: 'sockets',
  followsCd: true,
  takesSettingsEnv: true,
  variables: ({ startedIn, payload, root, dataFolder, scratch }) => ({
    CLAUDE_PROJECT_DIR: startedIn,
    CLAUDE_PLUGIN_ROOT: root,
    CLAUDE_PLUGIN_DATA: dataFolder,
    CLAUDE_ENV_FILE: join(scratch, 'env.sh'),
    CLAUDE_EFFORT: 'medium',
    CLAUDE_CODE_SESSION_ID: asText(payload.session_id),
    CLAUDE_CODE_ENTRYPOINT: 'cli',
    CLAUDE_PID: String(process.pid),
    CLAUDE_CODE_CHILD_SESSION: '1',
    CLAUDECODE: '1',
  }),
};
