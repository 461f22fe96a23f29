import { loadingRule } from './present';

export const needsNewerHost = loadingRule({
  id: 'needs-newer-host',
  severity: 'error',
  summary: 'An event, handler type or field is newer than the release of the host that reads it',
  description: [
    'Reported when a release is named: by `check --host-version`, by `hostVersions` in the config, or in a trusted',
    'workspace by the installed host. An old Claude Code ignores a field that it does not know, and drops the whole',
    'file over an event or handler type. See [Host versions](host-versions.md).',
  ].join(' '),
});
