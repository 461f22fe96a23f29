import spawn from 'cross-spawn';
import { UserError } from '../../../hooks-runtime/contract/errors';
import type { HostId } from '../../../hooks-runtime/contract/places';
import { hosts } from '../../hosts/hosts';
import { hookName } from '../../manage/hook-name';
import { listCodexHooks, trustOf } from '../codex-trust';
import { findHost } from '../host-program';
import { runProcess } from '../run/process';
import { passed, type Finding } from './check';
import type { Patient } from './installation';
import { CODEX_TRUST_STEP } from '../../wording';

const VERSION_TIMEOUT_MS = 20_000;
const PACKAGES: Record<HostId, string> = { claude: '@anthropic-ai/claude-code', codex: '@openai/codex' };

export async function checkHostVersion(
  host: HostId,
  { inventory: { places }, env, cancel }: Patient,
): Promise<Finding> {
  const { name, version: modelled } = hosts[host];
  const about = { topic: 'host', title: name, status: 'warning' } as const;
  const install = `"npm install -g ${PACKAGES[host]}"`;
  const file = findHost(host, places, env);
  if (!file) {
    const text = `Install it with ${install}. If you use it only through its editor extension, nothing is wrong.`;
    return { ...about, detail: `${host} is not on PATH, so its version is unknown.`, fix: { text } };
  }
  const launch = { file, args: ['--version'], cwd: places.home, env, timeoutMs: VERSION_TIMEOUT_MS, start: spawn };
  const found = /\d+\.\d+\.\d+/.exec((await runProcess(launch, '', cancel)).stdout)?.[0];
  if (!found)
    return { ...about, detail: `${file} --version gave no version.`, fix: { text: `Reinstall it with ${install}.` } };
  const age = found.localeCompare(modelled, 'en', { numeric: true });
  if (age >= 0)
    return passed('host', name, `Version ${found}${age > 0 ? `; Hookwright was compared with ${modelled}` : ''}`);
  const detail = `Version ${found} is older than ${modelled}, which Hookwright was compared with. It may lack some events and fields.`;
  return { ...about, detail, fix: { text: `Update it, for example with ${install}.` } };
}

export async function checkCodexTrust({ inventory, env }: Patient): Promise<Finding> {
  const about = { topic: 'trust', title: 'Codex trust' } as const;
  const unknown = (cause: string): Finding => ({
    ...about,
    status: 'warning',
    detail: `${cause} ${CODEX_TRUST_STEP}`,
    fix: { text: 'Open /hooks in Codex and see that each hook is trusted.' },
  });
  try {
    const listing = await listCodexHooks(inventory.places, env);
    if (!listing) return unknown('Codex is not on PATH, so it cannot be asked which hooks it trusts.');
    const hooks = inventory.hooks.filter(
      ({ source, active, inactivity }) => source.host === 'codex' && (active || inactivity === 'untrusted'),
    );
    const skipped = hooks
      .map((hook) => ({ hook, ...trustOf(listing, hook) }))
      .filter(({ status }) => status !== 'trusted');
    if (!skipped[0]) return passed(about.topic, about.title, `Codex trusts ${hooks.length} of ${hooks.length} hooks`);
    const names = [...new Set(skipped.map(({ hook, label }) => `${hookName(hook)} (${label})`))]
      .slice(0, 10)
      .join(', ');
    const detail = `Codex skips ${skipped.length} of ${hooks.length} hooks: ${names}. ${CODEX_TRUST_STEP}`;
    const text = 'Start codex in this folder, trust the project, review the hooks in /hooks, then start a new session.';
    return {
      ...about,
      status: skipped.every(({ status }) => status === 'disabled') ? 'warning' : 'error',
      detail,
      fix: { text },
    };
  } catch (error) {
    if (error instanceof UserError) return unknown(error.message);
    throw error;
  }
}
