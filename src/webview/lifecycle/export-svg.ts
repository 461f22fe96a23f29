import { svg } from '../shared/dom';

const PAINT = ['fill', 'stroke', 'stroke-width', 'stroke-dasharray', 'stroke-linecap', 'stroke-linejoin'];
const TYPE = ['font-size', 'font-weight', 'font-style', 'letter-spacing', 'text-anchor'];
const PAGE_ONLY = ['class', 'style', 'role', 'tabindex', 'data-key', 'aria-pressed', 'aria-current', 'aria-label'];
const MARGIN = 12;

/** Mixed colours compute to `color(srgb …)`, which most programs that open SVG files don't know. */
function portable(value: string): string {
  return value.replace(/color\(srgb ([^)]*)\)/, (_match, parts: string) => {
    const [red = 0, green = 0, blue = 0, alpha = 1] = parts.split(/[ /]+/).map(Number);
    return `rgba(${[red, green, blue].map((part) => Math.round(part * 255)).join(', ')}, ${alpha})`;
  });
}

/** The drawing as a file that needs no stylesheet, in the colours of the current theme. */
export function standaloneSvg(drawing: SVGSVGElement): string {
  const copy = drawing.cloneNode(true) as SVGSVGElement;
  const copies = copy.querySelectorAll('rect, path, text');
  drawing.querySelectorAll('rect, path, text').forEach((original, index) => {
    const style = getComputedStyle(original);
    for (const name of original.tagName === 'text' ? ['fill', ...TYPE] : PAINT) {
      copies[index]?.setAttribute(name, portable(style.getPropertyValue(name)));
    }
  });
  for (const halo of copy.querySelectorAll('.halo')) halo.remove();
  for (const element of [copy, ...copy.querySelectorAll('*')])
    for (const name of PAGE_ONLY) element.removeAttribute(name);

  const page = getComputedStyle(document.body);
  const [width, height] = [drawing.viewBox.baseVal.width + 2 * MARGIN, drawing.viewBox.baseVal.height + 2 * MARGIN];
  const file = svg(
    'svg',
    { viewBox: `${-MARGIN} ${-MARGIN} ${width} ${height}`, width, height, 'font-family': page.fontFamily },
    svg('title', {}, 'Hook lifecycle'),
    svg('rect', { x: -MARGIN, y: -MARGIN, width, height, fill: page.backgroundColor }),
    ...copy.children,
  );
  return `${new XMLSerializer().serializeToString(file)}\n`;
}
