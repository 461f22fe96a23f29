const TESTS = String.raw`(?:tests?|test_\w+|specs?|suites?|pytest|jest|vitest)`;
const CLAIM = new RegExp(
  [
    String.raw`\b${TESTS}\b.{0,40}\b(?:(?<!that |which )pass(?:es|ed|ing)?(?! (?:an?|the|its?|in an?|before) | \S+ (?:through|to|into|along)\b)|green|succeed(?:s|ed)?|successful|runs? clean(?:ly)?)\b`,
    String.raw`\b(?:ran|runs?|completed?)\b.{0,30}\b${TESTS}\b.{0,20}\bsuccessfully\b`,
    String.raw`\b${TESTS}\b.{0,20}(?:\b(?:ran|runs?|completed?|finished) successfully|: OK)\b`,
    String.raw`\b(?:pass(?:es|ed|ing)|green)\b(?: (?:all|the|every|of|its|\d+|unit|integration|existing|new|full))* ${TESTS}\b`,
    String.raw`\b\d+ (?:passed|passing)\b`,
    String.raw`\b${TESTS}\b.{0,20}[✅✓✔]`,
  ].join('|'),
  'iu',
);
const PASSES = String.raw`(?: (?:now|all|still|is|are|have|has|finally|also))* (?:pass(?:es|ed|ing)?|green)`;
const WHEN_OR_WHERE = String.raw`now|again|locally|too|cleanly|consistently|reliably|as well|(?:in|on) CI`;
/** These cannot start the object of "pass". */
const CIRCUMSTANCE = String.raw`(?::| with| without| after| under| on (?:Node|Python|Linux|macOS|Windows|my)) .*| all (?:\d+ )?cases`;
/** No test is named, so only a circumstance may follow: "it now passes the id on" is no claim. */
const BARE_CLAIM = new RegExp(
  String.raw`\b(?:it|they|both|everything|all(?: of them)?|CI|(?:^|all (?:\w+ )?|the |every |CI )checks?)(?:['’](?:s|re))?${PASSES}(?: (?:${WHEN_OR_WHERE}))*(?:${CIRCUMSTANCE})?[^\w]*$`,
  'i',
);
/** "All checks passed!" is also what a linter prints. */
const OTHER_CHECKS =
  /\b(?:ruff|\w*lint\w*|mypy|pyright|tsc|clippy|prettier|type[- ]?check\w*|type|format(?:ter|(?:ting)? check))\b/i;
const NAMES_TESTS = new RegExp(String.raw`\b${TESTS}\b`, 'i');
const NO_FAILURES =
  /\b(?:0|no|zero|without(?: any)?)(?: \w+)? (?:fail\w*|errors?|regressions?|warnings?|skip\w*)|\bnone fail\w*|\b(?:previously|formerly|the) failing\b/gi;
const CLEAN_RUN = new RegExp(String.raw`\bran\b.{0,20}\b${TESTS}\b.{0,30}\b(?:no|zero|0) failures`, 'i');
const HEDGE =
  /\b(?:not|no|never|none|cannot|unable|fail(?:s|ed|ing|ures?)?|should|would|might|may|will|if|whether|until|once|expect|please|make sure|ensure)\b|n['’]t\b|\?$|\bto (?:make|get|check|see|confirm|verify)\b/i;
/** These undo a claim from any clause of its sentence. */
const WIDE_HEDGE = /\b(?:if|unless|until|once|whether|except|should)\b|\b(?:\d+|still) fail|\bfails?\W*$|\?$/i;
const MAX_SENTENCE = 1000;

function isClaim(sentence: string): boolean {
  const text = sentence.replace(CLEAN_RUN, 'tests passed').replace(NO_FAILURES, '');
  const clauses = [text, ...(WIDE_HEDGE.test(text) ? [] : text.split(/, | [—–-] |[—(]| and /))];
  const bareCounts = !OTHER_CHECKS.test(text) || NAMES_TESTS.test(text);
  return clauses.some(
    (clause) => (CLAIM.test(clause) || (bareCounts && BARE_CLAIM.test(clause))) && !HEDGE.test(clause),
  );
}

/** Whether a reply states that tests pass. Denials, conditions, questions and plans are no claim. */
export function claimsPassingTests(reply: string, extraPatterns: string[]): boolean {
  const extras = extraPatterns.map((pattern) => new RegExp(pattern, 'i'));
  return reply
    .split(/(?<=[.!?;])\s|\n|, but | but |, so (?!that )| and (?=all |the |\d)/)
    .map((sentence) => sentence.trim().slice(0, MAX_SENTENCE))
    .some((sentence) => extras.some((extra) => extra.test(sentence)) || isClaim(sentence));
}
