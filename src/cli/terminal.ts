import { isAbsolute, relative, sep } from 'node:path';

/** Makes control and direction characters visible, so that a user's text cannot drive the terminal. */
export function printable(text: string): string {
  return text.replace(
    /(?![\n\t])[\p{Cc}\p{Bidi_Control}]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** A path relative to the current folder when it is inside it, with forward slashes. */
export function displayPath(file: string, cwd: string): string {
  const inner = relative(cwd, file).split(sep);
  return inner[0] === '..' || isAbsolute(inner.join(sep)) ? file : inner.join('/') || '.';
}
