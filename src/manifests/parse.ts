import { readlinkSync } from 'node:fs';
import { errorCode, errorMessage } from '../../base/errors';
import type { Places } from '../../contract/places';
import { MAX_SETTINGS_BYTES } from '../../contract/registration';
import { BOM, MEGABYTE, readBytes, readText, withoutBom } from '../../base/text-file';
import { hosts, otherReadersOf } from '../../hosts/hosts';
import { predates } from '../../base/versions';
import { isLink } from './edit/file-change';
import { readEntries } from './entries';
import { formatOf, type Manifest, type Problem, type ProblemKind, type Source } from './manifest';
import { parseFrontmatter } from '../../base/syntax/frontmatter';
import { parseJson } from '../../base/syntax/json';
import { Lines } from '../../base/syntax/lines';
import { parseToml } from '../../base/syntax/toml';
import { memberOf, type SyntaxFault } from '../../base/syntax/tree';
import { verdictOn } from './verdict/verdict';

const PARSERS = { json: parseJson, toml: parseToml, yaml: parseFrontmatter };
const BREAKS = new Set<SyntaxFault['kind'] | ProblemKind>(['malformed', 'hash-comment', 'unquoted', 'misread-value']);

export function unreadable(source: Source, cause: string, remedy: string): Manifest {
  const problem: Problem = {
    kind: 'unreadable-file',
    effect: 'file-dropped',
    range: { start: 0, end: 0 },
    path: [],
    cause,
    consequence: '',
    remedy,
  };
  return { source, text: '', lines: new Lines(''), hooks: [], problems: [problem], dropped: true };
}

function unjudged(source: Source, text: string, cause: string): Manifest {
  const problem: Problem = {
    kind: 'foreign-file',
    effect: 'ignored',
    harmless: true,
    range: { start: 0, end: 0 },
    path: [],
    cause,
    consequence: 'Hookwright has not judged it, and --fix leaves it alone.',
    remedy: '',
  };
  return { source, text, lines: new Lines(text), hooks: [], problems: [problem], dropped: false };
}

/** Never throws: broken text gives what could be read, with its problems. Offsets do not count a byte order mark. */
export function parseManifest(source: Source, savedText: string, hostVersion?: string): Manifest {
  if (savedText.length > MAX_SETTINGS_BYTES) {
    return unreadable(
      source,
      `The file is larger than the ${MAX_SETTINGS_BYTES / MEGABYTE} MB that Hookwright reads.`,
      'Make it smaller.',
    );
  }
  const text = withoutBom(savedText);
  if (source.foreign) return unjudged(source, text, source.foreign);
  const lines = new Lines(text);
  const parsed = PARSERS[formatOf(source)](text);
  const hasByteOrderMark = text !== savedText;
  const hooks = readEntries(source, parsed.root, lines, hostVersion);
  const problems = verdictOn(source, { ...parsed, text, hooks, hasByteOrderMark, hostVersion });
  return {
    source,
    text,
    hasByteOrderMark,
    hostVersion,
    lines,
    root: parsed.root,
    breaks: [...parsed.faults, ...problems].flatMap(({ kind, range }) => (BREAKS.has(kind) ? range : [])),
    hooks,
    problems,
    dropped: problems.some(({ effect }) => effect === 'file-dropped'),
  };
}

/** The same file as a release of its host judges it. */
export function judgedBy(manifest: Manifest, version: string | undefined): Manifest {
  const { source, text, root, hasByteOrderMark } = manifest;
  const hostVersion = predates(version, hosts[source.host].version) ? version : undefined;
  if (hostVersion === manifest.hostVersion || !memberOf(root, 'hooks')) return manifest;
  return parseManifest(source, hasByteOrderMark ? BOM + text : text, hostVersion);
}

/** Adds what the other hosts that are in use make of the same files. */
export function withOtherReaders(manifests: readonly Manifest[], places: Places): Manifest[] {
  const known = new Set(manifests.map(({ source }) => `${source.host}:${source.file}`));
  const others = manifests.flatMap(({ source, text, hasByteOrderMark, root }) =>
    (root ? otherReadersOf(source, places) : [])
      .filter(({ host, file }) => !known.has(`${host}:${file}`))
      .map((other) => parseManifest(other, hasByteOrderMark ? BOM + text : text)),
  );
  return [...manifests, ...others];
}

/** The manifest in a file, or undefined when there is no such file. */
export function readManifest(source: Source): Manifest | undefined {
  try {
    const text = readText(source.file, MAX_SETTINGS_BYTES);
    if (text === undefined && isLink(source.file)) {
      const cause = `The file links to ${readlinkSync(source.file)}, which does not exist.`;
      return unreadable(source, cause, 'Create that file, or remove the link.');
    }
    if (text === undefined) return undefined;
    // Decoding drops a byte order mark, and some JSON files are refused for having one.
    const hasMark =
      formatOf(source) === 'json' && readBytes(source.file, MAX_SETTINGS_BYTES)?.toString('utf8', 0, 3) === BOM;
    return parseManifest(source, hasMark ? BOM + text : text);
  } catch (error) {
    return errorCode(error)
      ? unreadable(source, `${errorMessage(error)}.`, 'Make it readable.')
      : unreadable(source, errorMessage(error), '');
  }
}
