import fc from 'fast-check';

/** Writes a value with each gap between tokens taken from `gaps` in turn. */
function scatter(value: unknown, gaps: string[]): string {
  let used = 0;
  const gap = () => gaps[used++ % gaps.length];
  const write = (item: unknown): string => {
    if (typeof item !== 'object' || item === null) return JSON.stringify(item);
    const isList = Array.isArray(item);
    const entries = Object.entries(item).map(
      ([key, inner]) => `${gap()}${isList ? '' : `${JSON.stringify(key)}${gap()}:${gap()}`}${write(inner)}${gap()}`,
    );
    return `${isList ? '[' : '{'}${entries.join(',') || gap()}${isList ? ']' : '}'}`;
  };
  return `${gap()}${write(value)}${gap()}`;
}

/** The values as JSON text, both as tools format it and with white space anywhere. */
export function laidOut(values: fc.Arbitrary<unknown>): fc.Arbitrary<string> {
  const formatted = fc
    .tuple(
      values,
      fc.constantFrom('', '  ', '    ', '\t'),
      fc.constantFrom('\n', '\r\n'),
      fc.constantFrom('', '\n', '\n\n'),
    )
    .map(([value, indent, eol, tail]) => (JSON.stringify(value, null, indent) + tail).replaceAll('\n', eol));
  const gaps = fc.array(fc.constantFrom('', '', ' ', '\n', '\n  ', '\r\n\t', '\n\n   '), {
    minLength: 1,
    maxLength: 7,
  });
  return fc.oneof(
    formatted,
    fc.tuple(values, gaps).map(([value, between]) => scatter(value, between)),
  );
}
