import { loadingRule } from './present';

export const foreignFile = loadingRule({
  id: 'foreign-file',
  severity: 'hint',
  summary: 'The file belongs to another tool, and is not judged',
  description: [
    'Other tools keep hooks in files that look alike but mean something else: in `.qwen/settings.json` a timeout is',
    'in milliseconds. Such a file, or one with no sign of hooks, is not judged, and `--fix` never changes it.',
  ].join(' '),
});
