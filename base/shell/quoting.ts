/** Any text as one word of a POSIX shell. */
export const singleQuoted = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

/** Any text as it must be written between the double quotes of a POSIX shell. */
export const escapedForDoubleQuotes = (text: string): string => text.replace(/["$`\\]/g, '\\$&');
