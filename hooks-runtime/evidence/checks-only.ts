// Linters and type checkers, which agents run beside their tests. Unless told to, they change no file and run no test.
import { dirname, join } from 'node:path';
import { asText, isRecord } from '../../base/json';
import { looksOnly, readShell, type ShellCommand } from '../../base/shell/shell.bundle';
import { MEGABYTE, readText } from '../../base/text-file';

const CHECKS = new RegExp(
  `^(?:python[\\d.]* -m )?(${[
    '(vue-)?tsc .*--noEmit',
    'eslint|oxlint|stylelint|shellcheck|mypy|(based)?pyright|flake8|pylint',
    'ruff check|biome (check|lint|ci)|go vet|golangci-lint run|cargo (check|clippy)',
    '(prettier|black|isort|ruff format|cargo fmt) .*--check',
  ].join('|')})( |$)`,
);
const WRITES = /(^| )(--(fix|write|apply|add-noqa|output-file|cache( |$))|-[ow]( |$))/;
const PACKAGE_MANAGER = /^(npm|pnpm|yarn|bun)$/;
const MAX_SCRIPT_DEPTH = 3;

function scriptsAround(folder: string): Record<string, unknown> {
  try {
    const text = readText(join(folder, 'package.json'), MEGABYTE);
    if (text === undefined) return dirname(folder) === folder ? {} : scriptsAround(dirname(folder));
    const root: unknown = JSON.parse(text);
    return isRecord(root) && isRecord(root.scripts) ? root.scripts : {};
  } catch {
    return {};
  }
}

/** The code that `npm run NAME` stands for. Undefined with arguments, which may ask for fixes. */
function scriptOf({ name = '', args, cwd }: ShellCommand): string | undefined {
  const words = args.map(({ value }) => value).filter((word) => word !== '-s' && word !== '--silent');
  const [script, ...rest] = words[0] === 'run' ? words.slice(1) : name === 'npm' ? [] : words;
  if (!PACKAGE_MANAGER.test(name) || !script || rest.length > 0 || cwd === undefined) return undefined;
  const scripts = scriptsAround(cwd);
  const code = (prefix: string): string | undefined => asText(scripts[prefix + script]);
  return code('') && ['pre', '', 'post'].flatMap((prefix) => code(prefix) ?? []).join('\n');
}

export function checksOnly(command: ShellCommand, depth = 0): boolean {
  const script = depth < MAX_SCRIPT_DEPTH ? scriptOf(command) : undefined;
  if (script !== undefined) {
    const { commands, errors } = readShell(script, { cwd: command.cwd });
    const writesNothing = (inner: ShellCommand): boolean =>
      inner.redirects.every(({ kind }) => kind !== 'write') && (looksOnly(inner) || checksOnly(inner, depth + 1));
    return errors.length === 0 && commands.every(writesNothing);
  }
  const line = [command.name, ...command.args.map(({ value }) => value)];
  return !line.includes(undefined) && CHECKS.test(line.join(' ')) && !WRITES.test(line.join(' '));
}
