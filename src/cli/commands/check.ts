import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { absolutePath, displayPath } from '../../../base/paths';
import { isVersion } from '../../../base/versions';
import { loadConfig } from '../../../contract/config';
import { placesOf, PROJECT_CONFIG } from '../../../contract/places';
import { features } from '../../../hooks-runtime/features/list';
import { versionedHosts } from '../../../hosts/hosts';
import type { HostVersions } from '../../../hosts/model';
import { checkPaths, currentProject, namedPaths } from '../../rules/check-paths';
import { hostParity } from '../../rules/intent/host-parity';
import { findingAsJson } from '../../rules/output/json';
import { formatSarif } from '../../rules/output/sarif';
import { formatText } from '../../rules/output/text';
import { repairAll } from '../../rules/repair';
import { printable } from '../../wording';
import { UsageError, type Command, type Invocation } from '../command';
import { hostFilter, namedHost } from '../host-option';

const EXAMPLES = versionedHosts.map(({ id, history }) => `${id}@${history?.oldestSupported}`).join(' or ');

function wantsColour(env: NodeJS.ProcessEnv): boolean {
  if (env.FORCE_COLOR) return env.FORCE_COLOR !== '0';
  return process.stdout.isTTY && process.stdout.hasColors(env);
}

function hostVersionsOf(words: readonly string[]): HostVersions {
  const versions: HostVersions = {};
  for (const word of words) {
    const [, id, version] = /^([^@]*)@v?(.*)$/.exec(word) ?? [];
    const host = versionedHosts.find((candidate) => candidate.id === id);
    if (!host || !isVersion(version)) {
      throw new UsageError(
        `--host-version takes a host whose older releases Hookwright knows and a full version, such as ${EXAMPLES}; not "${word}".`,
      );
    }
    if (versions[host.id]) throw new UsageError(`--host-version names two releases of ${host.name}. Name the oldest.`);
    versions[host.id] = version;
  }
  return versions;
}

function wantsParity({ cwd, env, flag }: Invocation, paths: readonly string[]): boolean {
  const isOnIn = (project: string): boolean =>
    loadConfig(placesOf(project, env), features).rules[hostParity.id] === 'on';
  return flag('parity') || [cwd, ...paths.filter((path) => existsSync(join(path, PROJECT_CONFIG)))].some(isOnIn);
}

export const checkCommand: Command = {
  name: 'check',
  summary: 'Validate hook files, or with no path the project or plugin in this folder',
  positionals: '[PATH...]',
  formats: ['sarif'],
  options: {
    fix: { type: 'boolean', help: 'Apply the safe fixes, then report what is left' },
    strict: { type: 'boolean', help: 'Exit 1 on warnings too' },
    host: hostFilter('Only what one agent makes of the files (default: all that are in use here)'),
    parity: { type: 'boolean', help: "Also report where the hosts' hooks have drifted apart" },
    'host-version': {
      type: 'string',
      list: true,
      value: 'HOST@VERSION',
      help: `Judge as that release would, such as ${EXAMPLES}`,
    },
  },
  async run(invocation) {
    const { cwd, env, format, positionals } = invocation;
    const hostVersions = hostVersionsOf(invocation.list('host-version'));
    const paths =
      positionals.length > 0 ? positionals.map((path) => absolutePath(cwd, path)) : [currentProject(cwd, env)];
    const targets = positionals.length > 0 ? paths.flatMap((path) => namedPaths(path, env)) : paths;
    const parity = wantsParity(invocation, paths) ? (await import('../../parity/findings')).parityReports : undefined;
    const asked = { hostVersions, parity, host: namedHost(invocation) };
    const check = (): ReturnType<typeof checkPaths> => checkPaths(targets, cwd, env, asked);
    const { texts, findings, repairs } = invocation.flag('fix')
      ? await repairAll(check, [cwd, ...paths])
      : { ...check(), repairs: [] };

    const fixed = repairs.map(({ finding: { file, rule }, fix }) => ({
      file: displayPath(file, cwd),
      rule,
      title: fix.title,
    }));
    const report =
      texts.size > 0
        ? formatText(findings, { cwd, texts, colour: wantsColour(env) })
        : `No hook files in ${printable(paths.join(', '))}. Run this in a project's or plugin's folder, or name a file or a folder to search.`;
    const failing = invocation.flag('strict') ? ['error', 'warning'] : ['error'];
    const files = [...texts.keys()].map((file) => displayPath(file, cwd));
    return {
      exitCode: findings.some(({ severity }) => failing.includes(severity)) ? 1 : 0,
      text: [...fixed.map(({ file, rule, title }) => printable(`Fixed ${file} [${rule}]: ${title}`)), report].join(
        '\n',
      ),
      json:
        format === 'sarif'
          ? formatSarif(findings, cwd)
          : { findings: findings.map((finding) => findingAsJson(finding, cwd)), files, fixed },
    };
  },
};
