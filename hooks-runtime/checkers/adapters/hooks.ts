// Hookwright's own validation of hook files and their scripts. It runs nothing, so it needs no trust.
import type { Places } from '../../../contract/places';
import { HOOKS_CHECKER, type HookFinding } from '../../../contract/validator';
import type { Checker, Diagnostic, DiagnosticKind, RunningChecker, Source } from '../checker';
import { hookFilesFor, knownHookFiles, mayConcernHooks } from '../hooks/hook-files';

/** Other checkers find a syntax error too, and a script is often written or made executable after its hook. */
const KINDS: Partial<Record<string, DiagnosticKind>> = {
  'script-syntax': 'syntax',
  'missing-script': 'unresolved',
  'not-executable': 'unused',
};

function convert({ start, end, severity, rule, message }: HookFinding): Diagnostic[] {
  if (severity === 'hint') return [];
  const position = ({ line, column }: HookFinding['start']): Diagnostic['range']['start'] => ({
    line: line - 1,
    character: column - 1,
  });
  const range = { start: position(start), end: position(end) };
  return [{ range, severity, rule, message, kind: KINDS[rule] }];
}

function start(places: Places, env: NodeJS.ProcessEnv): RunningChecker {
  /** `about` leads to the hook files that no host loads here, such as those of a plugin in a subfolder. */
  const findings = async (about: readonly Source[], standIns: readonly Source[]): Promise<HookFinding[]> => {
    const { validate } = await import('../hooks/validator.bundle');
    const hookFiles = about.flatMap(({ file }) => [...(hookFilesFor(file, places) ?? [])]);
    return validate(places, env, new Map([...hookFiles, ...standIns.map(({ file, text }) => [file, text] as const)]));
  };
  return {
    async check(targets, overlay) {
      const found = await findings(targets, [...overlay, ...targets]);
      return targets.map(({ file }) => found.filter((finding) => finding.file === file).flatMap(convert));
    },
    affectedBy: async (earlier) => (await findings(earlier, [])).map(({ file }) => file),
  };
}

export const hooksChecker = (places: Places): Checker => ({
  name: HOOKS_CHECKER,
  urgent: true,
  reads: (file) => mayConcernHooks(file, places),
  hiddenFiles: () => knownHookFiles(places),
  locate: (file, { env }) => hookFilesFor(file, places) && { key: [env], start: () => start(places, env) },
});
