import { loadingRule } from './present';

export const misreadValue = loadingRule({
  id: 'misread-value',
  severity: 'error',
  summary: 'YAML takes part of an unquoted value as syntax',
  description: [
    'The frontmatter is valid, but the host gets another value than the one you see. A `#` after a space starts a',
    'comment, even within the quotes of `echo "step #2"`. A leading `!` or `&` is dropped with the word that it',
    'starts, so `! grep -q foo` runs as `grep -q foo`. `[ -f a ]` is a list. Put the whole value in single quotes.',
  ].join(' '),
});
