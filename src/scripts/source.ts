import type { Span } from '../../base/shell/shell.bundle';

/** A text that holds code: a file, or with no `file` the hook's own command. */
interface Source {
  file?: string;
  text: string;
}

export interface Place extends Span {
  source: Source;
}

/** Code to read: a whole file, or a string within other code, as for `python3 -c`. */
export interface Code {
  text: string;
  file?: string;
  placeOf(start: number, end: number): Place;
}

export function wholeSource(source: Source): Code {
  return { ...source, placeOf: (start, end) => ({ source, start, end }) };
}

export const textAt = ({ source, start, end }: Place): string => source.text.slice(start, end);

export const keyOf = ({ source, start, end }: Place): string => `${start}-${end}${source.file ?? ''}`;

export const isWithin = (inner: Place, outer: Place): boolean =>
  inner.source === outer.source && inner.start >= outer.start && inner.end <= outer.end;

/** Where some words stand within a place; the whole place if quoting has changed them. */
export function placeOfText(place: Place, words: string): Place {
  const index = words ? textAt(place).indexOf(words) : -1;
  return index < 0 ? place : { ...place, start: place.start + index, end: place.start + index + words.length };
}

export function embeddedCode(text: string, place: Place): Code {
  const offset = textAt(place).indexOf(text);
  return {
    text,
    placeOf: (start, end) =>
      offset < 0
        ? placeOfText(place, text.slice(start, end))
        : { source: place.source, start: place.start + offset + start, end: place.start + offset + end },
  };
}
