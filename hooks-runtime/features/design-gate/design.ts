import { resolve } from 'node:path';
import { branchOf, type Checkout } from '../../../base/checkout';
import { designHash, readBinding, readDesign } from '../../../contract/designs';
import { errorMessage } from '../../../base/errors';
import type { Places } from '../../../contract/places';
import type { Objection } from '../../evidence/gate';
import { missingHeadings } from '../../evidence/sections';
import type { DesignGateOptions } from './feature';

export const DESIGN_FOLDER = 'docs/design';

interface Design {
  file: string;
  /** From the checkout's root. */
  path: string;
  /** Why it does not open the gate. */
  objection?: Objection;
}

/** The branch's design: the one bound to it, else the one named after it. */
export function designOf(places: Places, checkout: Checkout, options: DesignGateOptions): Design {
  const branch = branchOf(checkout);
  const binding = readBinding(places, checkout);
  const path = binding?.path ?? `${DESIGN_FOLDER}/${branch.replace(':', '-')}.md`;
  const file = resolve(checkout.root, path);
  const lacking = (rule: string, reason: string, next: string): Design => ({
    file,
    path,
    objection: { rule, reason, next },
  });
  const bind = (what: string): string => `\`hookwright design ${what}\` or "Hookwright: Bind Design Document"`;
  let text: string | undefined;
  try {
    text = readDesign(file);
  } catch (error) {
    return lacking('design-unreadable', errorMessage(error), `Rewrite ${path} as Markdown.`);
  }
  if (!text?.trim()) {
    const headings =
      options.requiredHeadings.length > 0 ? `, with the headings ${options.requiredHeadings.join(', ')}` : '';
    return lacking(
      'design-missing',
      `Branch ${branch} has no design.`,
      `Write it in ${path}${headings}. Or ask the user to bind another file with ${bind('FILE')}.`,
    );
  }
  const missing = missingHeadings(text, options.requiredHeadings);
  if (missing.length > 0)
    return lacking('design-incomplete', `${path} lacks the headings ${missing.join(', ')}.`, 'Add those sections.');
  if (options.requireApproval && binding?.sha256 !== designHash(text)) {
    return lacking(
      'design-unapproved',
      `${path} ${binding ? 'has changed since it was' : 'is not'} approved.`,
      `Ask the user to read it, then approve it with ${bind(path)}.`,
    );
  }
  return { file, path };
}
