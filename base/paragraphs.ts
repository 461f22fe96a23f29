export const paragraphs = (...texts: (string | undefined)[]): string | undefined =>
  texts.filter(Boolean).join('\n\n') || undefined;
