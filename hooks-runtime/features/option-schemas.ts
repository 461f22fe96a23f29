import * as z from 'zod/mini';

function compiles(source: string): boolean {
  try {
    return new RegExp(source) instanceof RegExp;
  } catch {
    return false;
  }
}

export const regexText = (): z.ZodMiniString<string> =>
  z.string().check(z.refine(compiles, 'not a regular expression'));

export const texts = (): z.ZodMiniArray<z.ZodMiniString<string>> => z.array(z.string().check(z.minLength(1)));
