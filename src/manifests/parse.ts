import { errorCode, errorMessage } from '../../hooks-runtime/contract/errors';
import { MEGABYTE, readText } from '../../hooks-runtime/contract/text-file';
import { readEntries } from './entries';
import { formatOf, type Manifest, type Problem, type Source } from './manifest';
import { parseFrontmatter } from './syntax/frontmatter';
import { parseJson } from './syntax/json';
import { Lines } from './syntax/lines';
import { parseToml } from './syntax/toml';
import { judge } from './verdict/judge';

export const MAX_MANIFEST_BYTES = 4 * MEGABYTE;

const PARSERS = { json: parseJson, toml: parseToml, yaml: parseFrontmatter };

/** Never throws: broken text gives what could be read, with its problems. Offsets do not count a byte order mark. */
export function parseManifest(source: Source, savedText: string): Manifest {
  const text = savedText.replace(/^\uFEFF/, '');
  const lines = new Lines(text);
  const parsed = PARSERS[formatOf(source)](text);
  const problems = judge(source, parsed);
  const hooks = readEntries(source, parsed.root, lines);
  return {
    source,
    text,
    lines,
    root: parsed.root,
    hooks,
    problems,
    dropped: problems.some(({ effect }) => effect === 'file-dropped'),
  };
}

/** The manifest in a file, or undefined when there is no such file. */
export function readManifest(source: Source): Manifest | undefined {
  try {
    const text = readText(source.file, MAX_MANIFEST_BYTES);
    return text === undefined ? undefined : parseManifest(source, text);
  } catch (error) {
    const remedy = errorCode(error) ? 'Check its permissions.' : '';
    const problem: Problem = {
      kind: 'unreadable-file',
      effect: 'file-dropped',
      range: { start: 0, end: 0 },
      path: [],
      cause: errorMessage(error),
      remedy,
    };
    return { source, text: '', lines: new Lines(''), hooks: [], problems: [problem], dropped: true };
  }
}
