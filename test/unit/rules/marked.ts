import assert from 'node:assert/strict';
import { parseManifest } from '../../../src/manifests/parse';
import { classify } from '../../../src/manifests/sources/classify';
import { checkManifests } from '../../../src/rules/check';
import { applyFixes } from '../../../src/rules/engine/apply-fixes';
import type { RuleFinding, Severity } from '../../../src/rules/rule';
import { isPlayed } from '../../support/safe-fixes';
import { Scratch, type Files } from '../../support/scratch';

export interface Expectation {
  /** Where the text is saved. */
  file?: string;
  /** What else is on disk. Scripts may have marks too. */
  files?: Files;
  severity?: Severity;
  message?: RegExp;
  /** The text after each finding's first fix. The rule must then be silent. */
  fixed?: string | object;
  /** Other rules that may report an error or a warning on this text. */
  also?: string[];
}

const asText = (text: string | object) => (typeof text === 'string' ? text : JSON.stringify(text, null, 2));

/** A hook file with one handler. A string is its command. */
export function oneHook(handler: string | object, event = 'PostToolUse', matcher?: string) {
  const fields = typeof handler === 'string' ? { command: handler } : handler;
  return { hooks: { [event]: [{ matcher, hooks: [{ type: 'command', ...fields }] }] } };
}

export function findingsIn(scratch: Scratch, file: string, text: string): RuleFinding[] {
  const manifest = parseManifest(classify(scratch.path(file), text, scratch.places), text);
  return checkManifests([manifest], { places: scratch.places, env: scratch.env });
}

/**
 * Asserts that a rule reports exactly the ranges marked «like this», and nothing where there is no mark.
 * With marks, no other rule may report an error or a warning: one fault gives one finding.
 */
export function checkMarked(rule: string, marked: string | object, expected: Expectation = {}): RuleFinding[] {
  const { file = '.claude/settings.json', files, severity, message, fixed, also = [] } = expected;
  const text = asText(marked).replace(/[«»]/g, '');
  const scripts = Object.entries(files ?? {}).filter(
    (entry): entry is [string, string] => typeof entry[1] === 'string' && entry[1].includes('«'),
  );
  const unmarked = Object.fromEntries(scripts.map(([name, script]) => [name, script.replace(/[«»]/g, '')]));
  const scratch = new Scratch({ files: { ...files, ...unmarked, [file]: text } });
  try {
    const all = findingsIn(scratch, file, text);
    const own = all.filter((finding) => finding.rule === rule);
    const bom = text.startsWith('\uFEFF') ? '\uFEFF' : '';
    const body = text.slice(bom.length);
    const remarked = (name: string, plain: string) =>
      own
        .filter((finding) => finding.file === scratch.path(name))
        .reduceRight(
          (rest, { range: { start, end } }) => `${rest.slice(0, start)}«${rest.slice(start, end)}»${rest.slice(end)}`,
          plain,
        );
    assert.equal(bom + remarked(file, body), asText(marked));
    for (const [name, script] of scripts) assert.equal(remarked(name, unmarked[name]!), script);
    const places = [file, ...Object.keys(unmarked)].map((name) => scratch.path(name));
    assert.deepEqual(
      own.filter((finding) => !places.includes(finding.file)),
      [],
    );
    const others = all.filter((finding) => ![rule, ...also].includes(finding.rule) && finding.severity !== 'hint');
    if (own.length > 0)
      assert.deepEqual(
        others.map((finding) => `${finding.rule}: ${finding.message}`),
        [],
      );
    for (const finding of own) {
      if (finding.fixes.some(({ safe }) => safe))
        assert.ok(isPlayed(rule), `${rule} has a safe fix. Add a play to test/support/safe-fixes.ts.`);
      if (severity) assert.equal(finding.severity, severity);
      if (message) assert.match(finding.message, message);
    }
    if (fixed !== undefined) {
      const result = applyFixes(
        body,
        own.flatMap(({ fixes }) => fixes.slice(0, 1)),
      ).text;
      assert.equal(result, asText(fixed));
      assert.deepEqual(
        findingsIn(scratch, file, result).filter((finding) => finding.rule === rule),
        [],
      );
    }
    return own;
  } finally {
    scratch.remove();
  }
}
