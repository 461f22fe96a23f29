/** The editor reads `$(name)` in a label as an icon. */
export const plainLabel = (text: string): string => text.replaceAll('$(', '$\u200b(');
