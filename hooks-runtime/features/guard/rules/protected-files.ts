import { basename, resolve } from 'node:path';
import { isInside } from '../../../../base/paths';
import { PROJECT_CONFIG, runtimeFolder, userConfigFile, userDataFolder } from '../../../../contract/places';
import type { ShellCommand } from '../../../../base/shell/types';
import type { Disk, Target } from '../disk';
import type { Scene } from '../scene';
import { ask, deny, type GuardDecision } from '../verdict';
import type { Wire } from '../../../../hosts/wire';
import { allWires } from '../../../../hosts/wires';

const SECRET_FILES = [
  '.env',
  '.env.*',
  '.env-*',
  '*.env',
  '.envrc',
  '.dev.vars',
  '*.pem',
  '*.key',
  '*.p12',
  '*.pfx',
  '*.jks',
  '*.keystore',
  'id_rsa',
  'id_dsa',
  'id_ecdsa',
  'id_ed25519',
  '.netrc',
  '.pgpass',
  '.pypirc',
  '.git-credentials',
  '.credentials.json',
  '**/.aws/credentials',
  '.ssh/',
  '.gnupg/',
  '~/.npmrc',
  '~/.kube/config',
  '~/.docker/config.json',
  '~/.config/gh/hosts.yml',
  ...allWires.flatMap(({ secretFiles }) => secretFiles),
];

export const TEMPLATES = /(^|[./_-])(example|sample|template|tmpl|dist|defaults|schema)(\.\w+)?$/i;
const PUBLIC_HALVES = /\.pub$|(^|[._-])(pub|public|pubkey|ca|cacert|chain|fullchain)\.(pem|key)$|^known_hosts$/i;
/** `.env.ts` is a module, and `.env.md` a document. */
const SOURCE_FILES = /\.([cm]?[jt]s|py|md)$/;

const HOOK_CONFIG = [
  ...allWires.flatMap(({ folder, hookFiles }) => hookFiles.map((file) => `**/${folder}/${file}`)),
  `**/${PROJECT_CONFIG}`,
  // A shared launcher starts the runtime in it.
  '**/node_modules/hookwright/',
  '.husky/',
];

const CHANGES_HOOKS = /^(hookwright (install|uninstall|pause|trust)|(pre-commit|lefthook|husky) uninstall)$/;

const VERBS = { read: 'read', write: 'write to', delete: 'remove' };

function isSecret(path: string, disk: Disk): boolean {
  const name = basename(path);
  if (TEMPLATES.test(name) || PUBLIC_HALVES.test(name) || SOURCE_FILES.test(name)) return false;
  const glob = SECRET_FILES.find((candidate) => disk.selects(candidate, path));
  // A folder called .env is a Python environment.
  return glob !== undefined && (glob.endsWith('/') || !disk.stat(path)?.isDirectory());
}

function isHookConfig(path: string, { access }: Target, disk: Disk): boolean {
  const { places } = disk;
  const files = [
    ...allWires.flatMap((wire) => wire.hookFiles.map((file) => resolve(wire.home(places), file))),
    userConfigFile(places),
    userDataFolder(places),
    runtimeFolder(places, 'user'),
  ];
  const holdsHooks = ({ folder, ownInFolder }: Wire): boolean =>
    folder === basename(path) && (ownInFolder?.some((name) => disk.stat(resolve(path, name))) ?? true);
  const takesFolder = access.kind === 'delete' && access.recursive !== 'some' && allWires.some(holdsHooks);
  return (
    takesFolder || files.some((file) => isInside(file, path)) || HOOK_CONFIG.some((glob) => disk.selects(glob, path))
  );
}

/** A committed `.env.test` with a log level in it. A pattern may reach other files than the one that is looked at. */
function readsPlainSettings({ access, real }: Target, scene: Scene): boolean {
  const { kind, glob, unknown, cwd, history = false } = access;
  return (
    kind === 'read' && !glob && !unknown && cwd !== undefined && scene.repositories().isPlainSettings(real, history)
  );
}

/** A new `.env` file that is a copy of another holds what that one holds, and reading that one is judged by itself. */
function isNewCopy(path: string, { access: { copyOf, cwd, glob, unknown } }: Target, disk: Disk): boolean {
  if (copyOf === undefined || cwd === undefined || glob || unknown || disk.stat(path)) return false;
  return /^\.env\b/.test(basename(path)) && isSecret(resolve(cwd, copyOf), disk);
}

/** The file was looked at before the line starts. */
function changedFirstVerdict({ real }: Target, scene: Scene): GuardDecision | undefined {
  const { doubt, written, byGit } = scene.earlier();
  if (doubt === undefined && !byGit && !written.some((other) => isInside(other, real))) return undefined;
  const problem = `${scene.disk.show(real)} may hold secrets by the time that it is read: ${doubt ?? 'the line changes files first'}.`;
  return deny('secret-file', problem, 'Read it in a call of its own.');
}

function verdictOn(path: string, target: Target, scene: Scene): GuardDecision | undefined {
  const { disk } = scene;
  const { kind, glob } = target.access;
  const act = (): string => `This would ${VERBS[kind]} ${disk.show(path)}`;
  // `.env*` is meant for .env, whether or not the file is there now.
  const isMeant = isSecret(path, disk) || (glob && /[^/\\*]\*$/.test(path) && isSecret(path.slice(0, -1), disk));
  if (isMeant && !isNewCopy(path, target, disk)) {
    if (readsPlainSettings(target, scene)) return changedFirstVerdict(target, scene);
    const instead =
      kind === 'read'
        ? 'Read a template such as .env.example, or ask the user for what you need.'
        : 'Change a template such as .env.example, and ask the user to change the real file.';
    return deny('secret-file', `${act()}, which holds secrets.`, instead);
  }
  if (kind === 'read') {
    return disk.selects('**/.git/config', path)
      ? deny('git-folder', `${act()}, which can hold credentials.`, 'Use `git config --get NAME` for one setting.')
      : undefined;
  }
  if (disk.selects('.git/', path) && !/\.lock$|[\\/]info[\\/]exclude$/.test(path)) {
    return deny('git-folder', `${act()}, which is git's own data.`, 'Make the change with a git command.');
  }
  return isHookConfig(path, target, disk)
    ? ask('hook-config', `${act()}, which decides what hooks run.`, 'The user approves such a change, or makes it.')
    : undefined;
}

/** Secrets, git's data and hook config, by the name used and by the name that a link leads to. */
export function protectedFileVerdict(target: Target, scene: Scene): GuardDecision | undefined {
  const { named, real } = target;
  return verdictOn(named, target, scene) ?? (real === named ? undefined : verdictOn(real, target, scene));
}

export function hookCommandVerdict({ name, args }: ShellCommand): GuardDecision | undefined {
  const action = args[0]?.value ?? '';
  if (!CHANGES_HOOKS.test(`${name} ${action}`)) return undefined;
  if (args.some((word) => word.value === '--dry-run' || word.value === '--help')) return undefined;
  return ask('hook-config', `\`${name} ${action}\` changes what hooks run.`, 'The user approves it, or runs it.');
}
