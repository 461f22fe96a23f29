import type { Evidence } from '../../contract/evidence';
import { asList, asText, isRecord } from '../../base/json';
import { maskSecrets } from '../../base/secrets';

export const VERDICT_FORM =
  'the JSON {"verdict": "PASS" | "FAIL" | "INCOMPLETE", "findings": [blocking problems], "advisories": [the rest]}';

const MAX_FINDINGS = 32;
const MAX_FINDING_LENGTH = 400;
/** The verdict ends a reply, so only that much of the end is searched. */
const SEARCHED = 64 * 1024;
const MAX_TRIES = 64;

export type AuditResult = Required<Pick<Evidence, 'status' | 'findings' | 'advisories'>>;

function lastObjectWithVerdict(text: string): Record<string, unknown> | undefined {
  const tail = text.slice(-SEARCHED);
  const starts = [...tail.matchAll(/\{\s*"(?:verdict|findings|advisories)"|^\{/gm)]
    .map(({ index }) => index)
    .slice(-MAX_TRIES);
  const ends = [...tail.matchAll(/\}[ \t`.]*\r?$/gm)].map(({ index }) => index + 1).slice(-8);
  for (const start of starts.reverse()) {
    for (const end of ends.filter((candidate) => candidate > start)) {
      try {
        const value: unknown = JSON.parse(tail.slice(start, end));
        if (isRecord(value) && typeof value.verdict === 'string') return value;
      } catch {
        // Not this span.
      }
    }
  }
  return undefined;
}

const isMinor = (finding: unknown): boolean =>
  isRecord(finding) && /^(low|medium|minor|info)$/i.test(asText(finding.severity) ?? '');

/** The verdict at the end of an auditor's reply. A blocking finding makes it a failure, whatever the auditor calls it. */
export function readVerdict(text: string, env: NodeJS.ProcessEnv): AuditResult | undefined {
  const given = lastObjectWithVerdict(text);
  const word = asText(given?.verdict)?.toLowerCase();
  if (!given || (word !== 'pass' && word !== 'fail' && word !== 'incomplete')) return undefined;
  const words = (items: unknown[]): string[] =>
    items
      .slice(0, MAX_FINDINGS)
      .map((item) => maskSecrets(asText(item) ?? JSON.stringify(item), env).slice(0, MAX_FINDING_LENGTH));
  const reported = [given.findings ?? []].flat();
  const findings = words(reported.filter((finding) => !isMinor(finding)));
  const advisories = words([...reported.filter(isMinor), ...asList(given.advisories)]);
  // A FAIL that names no blocker proves nothing either way.
  const status = findings.length > 0 ? 'fail' : word === 'pass' ? 'pass' : 'incomplete';
  return { status, findings, advisories };
}
