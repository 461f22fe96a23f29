import { isAbsolute, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { version } from '../../../package.json';
import { displayPath } from '../../../base/paths';
import { rules } from '../list';
import type { RuleFinding } from '../rule';

const LEVELS = { error: 'error', warning: 'warning', hint: 'note' };

function artifactLocation(file: string, cwd: string): object {
  const path = displayPath(file, cwd);
  if (isAbsolute(path)) return { uri: pathToFileURL(file).href };
  return { uri: path.split('/').map(encodeURIComponent).join('/'), uriBaseId: 'SRCROOT' };
}

function resultOf({ file, start, end, severity, rule, message, fixes }: RuleFinding, cwd: string): object {
  const location = artifactLocation(file, cwd);
  const region = { startLine: start.line, startColumn: start.column, endLine: end.line, endColumn: end.column };
  return {
    ruleId: rule,
    ruleIndex: rules.findIndex(({ id }) => id === rule),
    level: LEVELS[severity],
    message: { text: message },
    locations: [{ physicalLocation: { artifactLocation: location, region } }],
    fixes: fixes
      .filter(({ edits }) => edits.length > 0)
      .map(({ title, edits }) => {
        const replacements = edits.map(({ range, text }) => ({
          deletedRegion: { charOffset: range.start, charLength: range.end - range.start },
          insertedContent: { text },
        }));
        return { description: { text: title }, artifactChanges: [{ artifactLocation: location, replacements }] };
      }),
  };
}

/** SARIF 2.1.0, as code scanning services take it. */
export function formatSarif(findings: readonly RuleFinding[], cwd: string): object {
  const descriptors = rules.map(({ id, summary, description, severity, category }) => ({
    id,
    shortDescription: { text: summary },
    help: { text: description, markdown: description },
    defaultConfiguration: { level: LEVELS[severity] },
    properties: { tags: [category] },
  }));
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Hookwright', version, rules: descriptors } },
        columnKind: 'utf16CodeUnits',
        originalUriBaseIds: { SRCROOT: { uri: pathToFileURL(cwd + sep).href } },
        results: findings.map((finding) => resultOf(finding, cwd)),
      },
    ],
  };
}
