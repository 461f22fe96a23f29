// Pages are built from nodes, never from markup, so a user's text cannot become anything but text.

export type Child = Node | string | false | undefined;

/** Attributes by name. `true` sets an empty one, `false` and `undefined` none; `onclick` and its kin listen. */
type Attributes = Record<string, string | number | boolean | undefined | ((event: never) => void)>;

function fill<Made extends Element>(element: Made, attributes: Attributes, children: Child[]): Made {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name.slice('on'.length), value as EventListener);
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? '' : String(value));
  }
  element.append(...present(children));
  return element;
}

const present = (children: Child[]): (Node | string)[] =>
  children.filter((child) => child !== undefined && child !== false);

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

export function icon(name: string, tone = ''): HTMLElement {
  return html('span', { class: `codicon codicon-${name} ${tone}`, 'aria-hidden': 'true' });
}

export function iconButton(name: string, label: string, onclick: () => void, more: Attributes = {}): HTMLElement {
  const attributes = { class: 'icon', title: label, 'aria-label': label, 'data-key': label, onclick, ...more };
  return html('button', attributes, icon(name));
}

export function dropdown<Value extends string>(
  label: string,
  choices: readonly (readonly [value: Value, text: string])[],
  chosen: Value,
  choose: (value: Value) => void,
): HTMLSelectElement {
  const select = html(
    'select',
    { 'aria-label': label, title: label, 'data-key': label, onchange: () => choose(select.value as Value) },
    ...choices.map(([value, text]) => html('option', { value, selected: value === chosen }, text)),
  );
  return select;
}

const controlsIn = (parent: Element): HTMLElement[] => [
  ...parent.querySelectorAll<HTMLElement>('button:enabled, select, summary, [tabindex]'),
];

/**
 * Replaces an element's content. Keyboard focus stays on the control that has the same `data-key`.
 * If that is gone, as a button often is once pressed, it goes to the control that took its place.
 */
export function redraw(parent: Element, ...children: Child[]): void {
  const before = parent.contains(document.activeElement) ? controlsIn(parent) : [];
  const at = before.findIndex((control) => control === document.activeElement);
  parent.replaceChildren(...present(children));
  if (at < 0) return;
  const key = before[at]?.dataset.key;
  const after = controlsIn(parent);
  const inPlace = after[at] ?? after.at(-1);
  // The same link can stand in several places.
  const same = [inPlace, ...after].find((control) => key !== undefined && control?.dataset.key === key);
  (same ?? inPlace)?.focus({ preventScroll: true });
}

/** Redraws only when `inputs` differ from last time, so that an open dropdown or a text selection survives. */
export function redrawIfChanged(parent: HTMLElement, inputs: unknown, children: () => Child[]): void {
  const signature = JSON.stringify(inputs);
  if (drawnFrom.get(parent) === signature) return;
  drawnFrom.set(parent, signature);
  redraw(parent, ...children());
}

const drawnFrom = new WeakMap<HTMLElement, string>();

/** A button that is redrawn between its press and its release is never clicked, so the latest drawing waits for that. */
export function betweenPresses<Data>(draw: (data: Data) => void): (data: Data) => void {
  let isPressed = false;
  let held: { data: Data } | undefined;
  const press = ({ target }: Event): void => {
    isPressed = target instanceof Element && target.closest('button, [role=button]') !== null;
  };
  const release = (): void => {
    isPressed = false;
    // The click comes after the release.
    setTimeout(() => held && !isPressed && drawUnlessPressed(held.data));
  };
  const drawUnlessPressed = (data: Data): void => {
    held = isPressed ? { data } : undefined;
    if (!isPressed) draw(data);
  };
  window.addEventListener('pointerdown', (event) => event.button === 0 && press(event));
  window.addEventListener('keydown', (event) => event.key === ' ' && press(event));
  for (const name of ['pointerup', 'pointercancel', 'keyup', 'blur']) window.addEventListener(name, release);
  return drawUnlessPressed;
}
