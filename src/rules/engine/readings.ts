// Several hosts may read one file. What they would say alike is said once, for the hooks of all.
import { allHosts, hosts } from '../../../hosts/hosts';
import { isOurs } from '../../manifests/hook-name';
import type { Manifest } from '../../manifests/manifest';
import type { RuleFinding } from '../rule';

/** What the rules found in a file, as one host reads it. */
interface Reading {
  manifest: Manifest;
  findings: RuleFinding[];
}

const HOST_NAME = new RegExp(allHosts.map(({ name }) => name).join('|'), 'g');

/** The findings of a host that reads another's file. The file is not wrong, so only the loss of all of it is an error. */
function asGuest({ manifest, findings }: Reading): RuleFinding[] {
  const { name } = hosts[manifest.source.host];
  const ours = new Set(manifest.hooks.filter(isOurs).map(({ id }) => id));
  const fatal = new Set(
    manifest.problems.flatMap(({ effect, range }) => (effect === 'file-dropped' ? range.start : [])),
  );
  return findings.flatMap((finding): RuleFinding[] => {
    const { file, range, severity, message, fixes, hookIds } = finding;
    const isFatal = file === manifest.source.file && fatal.has(range.start);
    if (!isFatal && hookIds.length > 0 && hookIds.every((id) => ours.has(id))) return [];
    return [
      {
        ...finding,
        severity: severity === 'error' && !isFatal ? 'warning' : severity,
        message: message.includes(name) ? message : `Under ${name}, which runs this hook too: ${message}`,
        // Any other edit would repair it for the guest and break it for the owner.
        fixes: fixes.filter(({ suitsAll }) => suitsAll),
      },
    ];
  });
}

function markedIfFromDocs({ manifest, findings }: Reading): Reading {
  const { name, fromDocs } = hosts[manifest.source.host];
  if (!fromDocs || manifest.source.foreign) return { manifest, findings };
  const mark = (finding: RuleFinding): RuleFinding => ({
    ...finding,
    message: `${finding.message} (Going by ${name}'s docs.)`,
  });
  return { manifest, findings: findings.map(mark) };
}

export function joinReadings(unmarked: readonly Reading[]): RuleFinding[] {
  const readings = unmarked.map(markedIfFromDocs);
  const merged = new Map<string, RuleFinding>();
  const merge = (key: string, finding: RuleFinding): void => {
    const first = merged.get(key);
    merged.set(key, first ? { ...first, hookIds: [...first.hookIds, ...finding.hookIds] } : finding);
  };
  const placeOf = ({ file, range, rule }: RuleFinding): string => [file, range.start, rule].join('\0');
  const keyOf = (finding: RuleFinding): string => `${placeOf(finding)}\0${finding.message.replace(HOST_NAME, '')}`;
  const owners = readings.flatMap(({ manifest, findings }) => (manifest.source.owner ? [] : findings));
  for (const finding of owners) merge(keyOf(finding), finding);
  const byPlace = new Map(owners.map((finding) => [placeOf(finding), finding]));
  for (const finding of readings.filter(({ manifest }) => manifest.source.owner).flatMap(asGuest)) {
    // What the owner says of a place covers the guest, unless it makes light of it.
    const said = byPlace.get(placeOf(finding));
    const isCovered =
      said && [finding.severity, 'error', finding.severity === 'hint' && 'warning'].includes(said.severity);
    merge(keyOf(isCovered ? said : finding), finding);
  }
  return [...merged.values()];
}
