export const SETTINGS = '.claude/settings.json';
export const ORIGINAL = '{\n\t"permissions": { "deny": ["Bash(rm *)"] }\n}\n';
export const RUNTIME_ARGS = ['--host', 'claude', '--scope', 'project'];
