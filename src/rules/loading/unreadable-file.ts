import { loadingRule } from './present';

export const unreadableFile = loadingRule({
  id: 'unreadable-file',
  severity: 'error',
  summary: 'The file cannot be read',
  description: [
    'Hookwright reads hook files in UTF-8, of up to 4 MB and 100 levels of nesting. Anything else, such as UTF-16',
    'from a PowerShell redirect or a folder in the place of the file, is reported and not read.',
  ].join(' '),
});
