import { UserError } from '../../../base/errors';
import { compareVersions, predates } from '../../../base/versions';
import type { HostId } from '../../../contract/places';
import { hosts } from '../../../hosts/hosts';
import { hookName } from '../../manifests/hook-name';
import type { Hook } from '../../manifests/inventory';
import { counted } from '../../wording';
import { excerpt } from '../../../hosts/answer/stdout';
import { listCodexHooks, trustOf, type CodexListing } from '../codex-trust';
import type { HostProgram } from '../host-program';
import { passed, type Finding } from './check';
import type { Patient } from './installation';
import { CODEX_TRUST_STEP } from '../../../hosts/codex/running';

const NAMES_SHOWN = 10;
const PACKAGES: Record<HostId, string> = { claude: '@anthropic-ai/claude-code', codex: '@openai/codex' };

export function checkHostVersion(host: HostId, program: HostProgram | undefined): Finding {
  const { name, version: modelled, history } = hosts[host];
  const about = { topic: 'host', title: name, status: 'warning' } as const;
  const install = `"npm install -g ${PACKAGES[host]}"`;
  if (!program) {
    const text = `Install it with ${install}. If you use it only through its editor extension, nothing is wrong.`;
    return { ...about, detail: `${host} is not on PATH, so its version is unknown.`, fix: { text } };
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

const TRUST = { topic: 'trust', title: 'Codex trust' } as const;

function trustFinding(listing: CodexListing, hooks: readonly Hook[]): Finding {
  const all = counted(hooks.length, 'hook');
  const skipped = hooks
    .map((hook) => ({ hook, ...trustOf(listing, hook) }))
    .filter(({ status }) => status !== 'trusted');
  if (skipped.length === 0) return passed(TRUST.topic, TRUST.title, `Codex trusts ${hooks.length} of ${all}`);
  const names = [...new Set(skipped.map(({ hook, label }) => `${hookName(hook)} (${label})`))];
  const shown = names.slice(0, NAMES_SHOWN).join(', ') + (names.length > NAMES_SHOWN ? ' and others' : '');
  return {
    ...TRUST,
    status: skipped.every(({ status }) => status === 'disabled') ? 'warning' : 'error',
    detail: `Codex skips ${skipped.length} of ${all}: ${shown}.`,
    fix: {
      text: 'Start codex in this folder, trust the project, trust the hooks in /hooks, then start a new session.',
    },
  };
}

/** Nothing, when Codex has no hook that it could run. */
export async function checkCodexTrust({ inventory, env }: Patient): Promise<Finding[]> {
  const hooks = inventory.hooks.filter(
    ({ source, active, inactivity }) => source.host === 'codex' && (active || inactivity === 'untrusted'),
  );
  if (hooks.length === 0) return [];
  const fix = { text: `${CODEX_TRUST_STEP} Open that list in Codex and look.` };
  const unknown = (detail: string): Finding[] => [{ ...TRUST, status: 'warning', detail, fix }];
  try {
    const listing = await listCodexHooks(inventory.places, env);
    return listing
      ? [trustFinding(listing, hooks)]
      : unknown('Codex is not on PATH, so it cannot be asked which hooks it trusts.');
  } catch (error) {
    if (error instanceof UserError) return unknown(error.message);
    throw error;
  }
}
