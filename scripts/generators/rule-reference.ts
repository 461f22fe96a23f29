// Writes docs/rules.md from the rules themselves. Findings link to its headings.
import { rules } from '../../src/rules/list';
import { CATEGORIES, type Rule } from '../../src/rules/rule';
import type { Generator } from '../generate';

const INTRODUCTION = `# Hookwright's validation rules

<!-- Generated from src/rules by "npm run generate". -->

${CATEGORIES.map((category) => `[${category}](#${category.toLowerCase()})`).join(' · ')}

Each rule looks for one kind of fault in a hook. An **error** means that the host drops the hook, or that it can never work. A **warning** means that it fails in ordinary circumstances. Anything less is a **hint**. A rule's severity is the worst that it reports. [Validation](validation.md) says how to run the rules, and how to switch one off.`;

const plain = (text: string): string => text.replace(/[|~<]/g, '\\$&');
/** A third column would not fit in a narrow preview. */
const row = ({ id, severity, summary }: Rule): string => `| [${id}](#${id}) | ${plain(summary)} (${severity}) |`;
const section = ({ id, severity, summary, description }: Rule): string =>
  `### ${id}\n\n${plain(summary).replace(/\.?$/, '.')} Severity: **${severity}**.\n\n${description}`;

export const generate: Generator = () => {
  const chapters = CATEGORIES.map((category) => {
    const own = rules.filter((rule) => rule.category === category);
    const table = ['| Rule | Fault |', '| --- | --- |', ...own.map(row)].join('\n');
    return [`## ${category}`, table, ...own.map(section)].join('\n\n');
  });
  return { 'docs/rules.md': [INTRODUCTION, ...chapters].join('\n\n') };
};
