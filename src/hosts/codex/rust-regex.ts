/** A pattern for Rust's regex crate as a JavaScript one. Throws where that crate would refuse it. */
export function compileRustRegex(pattern: string): RegExp {
  const flags = /^\(\?([ims]+)\)/.exec(pattern);
  if (/\(\?<?[=!]/.test(pattern)) throw new SyntaxError('Look-around is not supported');
  return new RegExp(pattern.slice(flags?.[0].length), flags?.[1]);
}
