import type { Locator } from 'playwright-core';

/** A string is the whole label. */
export type Label = string | RegExp;

export function exactly(label: Label): RegExp {
  return typeof label === 'string' ? new RegExp(`^\\s*${label.replace(/[^\w\s]/g, '\\$&')}\\s*$`) : label;
}

/** Each element's text on one line, top to bottom. The editor's lists reuse rows, so their DOM order means nothing. */
export function textsOf(elements: Locator, { indented = false } = {}): Promise<string[]> {
  return elements.evaluateAll(
    (found: HTMLElement[], step) =>
      found
        .toSorted((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)
        .map((element) => {
          // innerText runs a label and its description together.
          const parts = [...element.querySelectorAll<HTMLElement>('.label-description, .marker-source, .marker-line')];
          const spaced = parts.reduce((text, { innerText: part }) => {
            const at = part ? text.lastIndexOf(part) : -1;
            return at < 0 ? text : `${text.slice(0, at)} ${text.slice(at)}`;
          }, element.innerText);
          return step.repeat(Number(element.ariaLevel ?? 1) - 1) + spaced.replace(/\s+/g, ' ').trim();
        }),
    indented ? '  ' : '',
  );
}
