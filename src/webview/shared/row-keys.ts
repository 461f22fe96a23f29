/**
 * Makes a list one stop for Tab, as the editor's lists are. The arrows move between its rows, and fold them.
 * Each row has a `data-key`. Until one has had the focus, Tab stops at the first that matches `entry`.
 */
export function addRowKeys(list: HTMLElement, selector: string, entry = selector): void {
  let current: string | undefined;
  const allRows = (): HTMLElement[] => [...list.querySelectorAll<HTMLElement>(selector)];
  const placeStop = (): void => {
    const rows = allRows();
    const stop = rows.find((row) => row.dataset.key === current) ?? list.querySelector(entry) ?? rows[0];
    for (const row of rows) row.tabIndex = row === stop ? 0 : -1;
  };
  new MutationObserver(placeStop).observe(list, { childList: true });
  list.addEventListener('focusin', ({ target }) => {
    current = allRows().find((row) => row === target)?.dataset.key ?? current;
    placeStop();
  });
  list.addEventListener('keydown', (event) => press(event, allRows()));
}

function press(event: KeyboardEvent, rows: readonly HTMLElement[]): void {
  const at = rows.findIndex((row) => row === event.target);
  const row = rows[at];
  if (!row || event.ctrlKey || event.metaKey || event.altKey) return;
  const next = { ArrowUp: rows[at - 1], ArrowDown: rows[at + 1], Home: rows[0], End: rows.at(-1) }[event.key];
  const toggles = row.ariaExpanded === { ArrowLeft: 'true', ArrowRight: 'false' }[event.key];
  if (next || toggles) event.preventDefault();
  if (toggles) row.click();
  next?.focus();
}
