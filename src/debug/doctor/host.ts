import { UserError } from '../../../base/errors';
import { compareVersions, predates } from '../../../base/versions';
import type { HostId } from '../../../contract/places';
import { hosts } from '../../../hosts/hosts';
import { hookName } from '../../manifests/hook-name';
import type { Hook, Inventory } from '../../manifests/inventory';
import { counted } from '../../wording';
import { excerpt } from '../../../hosts/answer/stdout';
import type { TrustOf } from '../../../hosts/behaviour/trust';
import { askTrust, type HostProgram } from '../host-program';
import { passed, type CheckResult } from './check';
import type { Patient } from './installation';

const NAMES_SHOWN = 10;

export function checkHostVersion(host: HostId, program: HostProgram | undefined): CheckResult {
  const { name, version: modelled, history, program: known } = hosts[host];
  const about = { topic: 'host', title: name, status: 'warning' } as const;
  const install = `"npm install -g ${known?.package}"`;
  if (!program) {
    const text = `Install it with ${install}. If you use it only through its editor extension, nothing is wrong.`;
    return { ...about, detail: `${known?.name} is not on PATH, so its version is unknown.`, fix: { text } };
  }
  const { file, version: found, stderr } = program;
  if (!found) {
    const detail = `${file} --version gave no version${stderr.trim() ? `, and said ${excerpt(stderr)}` : ''}.`;
    return { ...about, detail, fix: { text: `Reinstall it with ${install}.` } };
  }
  const age = compareVersions(found, modelled);
  if (age >= 0)
    return passed('host', name, `Version ${found}${age > 0 ? `; Hookwright was compared with ${modelled}` : ''}`);
  const detail = predates(found, history?.oldestSupported)
    ? `Version ${found} is older than ${history?.oldestSupported}, the oldest that Hookwright supports.`
    : `Version ${found} is older than ${modelled}, which Hookwright was compared with. ${history ? `Your hooks were judged as ${found} reads them.` : 'It may lack some events and fields.'}`;
  return { ...about, detail, fix: { text: `Update it, for example with ${install}.` } };
}

/** How the user gets a host to run a project's hooks. */
export function trustRemedy(host: HostId): string {
  const { name, program, trust } = hosts[host];
  const review = trust ? `, trust the hooks in ${trust.screen}` : '';
  return `Start ${program?.name ?? name} in this folder, trust the project${review}, then start a new session.`;
}

function trustFinding(host: HostId, trustOf: TrustOf, hooks: readonly Hook[]): Omit<CheckResult, 'topic' | 'title'> {
  const { name } = hosts[host];
  const all = counted(hooks.length, 'hook');
  const skipped = hooks.map((hook) => ({ hook, ...trustOf(hook) })).filter(({ status }) => status !== 'trusted');
  if (skipped.length === 0) return { status: 'ok', detail: `${name} trusts ${hooks.length} of ${all}` };
  const names = [...new Set(skipped.map(({ hook, label }) => `${hookName(hook)} (${label})`))];
  const shown = names.slice(0, NAMES_SHOWN).join(', ') + (names.length > NAMES_SHOWN ? ' and others' : '');
  return {
    status: skipped.every(({ status }) => status === 'disabled') ? 'warning' : 'error',
    detail: `${name} skips ${skipped.length} of ${all}: ${shown}.`,
    fix: { text: trustRemedy(host) },
  };
}

export function checkFolderTrust(host: HostId, { places, hooks }: Inventory): CheckResult[] {
  const needsTrust = hooks.some(({ source }) => source.host === host && ['project', 'local'].includes(source.scope));
  const detail = needsTrust ? hosts[host].folderTrustGap?.(places) : undefined;
  const about = { topic: 'trust', title: `${hosts[host].name} trust`, status: 'warning' } as const;
  return detail ? [{ ...about, detail, fix: { text: trustRemedy(host) } }] : [];
}

/** Nothing, when the host reviews no hooks or has none that it could run. */
export async function checkTrust(host: HostId, { inventory, env }: Patient): Promise<CheckResult[]> {
  const { name, trust } = hosts[host];
  const hooks = inventory.hooks.filter(
    ({ source, active, inactivity }) => source.host === host && (active || inactivity === 'untrusted'),
  );
  if (!trust || hooks.length === 0) return [];
  const about = { topic: 'trust', title: `${name} trust` } as const;
  const fix = { text: `${trust.step} Open that list in ${name} and look.` };
  const unknown = (detail: string): CheckResult[] => [{ ...about, status: 'warning', detail, fix }];
  try {
    const trustOf = await askTrust(host, inventory.places, env);
    return trustOf
      ? [{ ...about, ...trustFinding(host, trustOf, hooks) }]
      : unknown(`${name} is not on PATH, so it cannot be asked which hooks it trusts.`);
  } catch (error) {
    if (error instanceof UserError) return unknown(error.message);
    throw error;
  }
}
