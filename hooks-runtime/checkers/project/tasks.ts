// The commands with which a project's task files, scripts and workflows run a tool.
import { basename, join } from 'node:path';
import { linesOf } from '../../../base/line-map';
import { briefly, entriesIn, readJson, readPlain, textsIn, valueAt } from './config-files';
import { packageFolders } from './project-tools';
import { pathsAmong, preCommitHooks, scopeOf, type Usage } from './usage';

const TASK_FILES = ['Makefile', 'justfile', 'Justfile', 'tox.ini', 'noxfile.py', 'pyproject.toml', 'package.json'];
const ASSIGNMENT = /^(?:export +)?(\w+) *[:?]?= *(.*)/gm;
const VARIABLE = /\$\((\w+)\)|\$\{(\w+)\}|\{\{ *(\w+) *\}\}|\$(\w+)/g;
const ONLY_MENTIONS =
  /^\s*(#|(- )?name:)|^[\w.-]+: |(^|[\s"'.(@])(install|add|echo|pre-commit|tox|nox|make|MAKE|just|npm run)[\s()"']/;
/** What follows is a command, even if it is one word. In a list of dependencies, that word is a package. */
const COMMAND_START = /^(\t|\s*(- )?(run:|commands *=))\s*@?((uv|poetry|pdm) run |\S+ -m |npx |\S*\/)?$/;
/** A run that fails on nothing, or on something other than the project's rules. */
const NO_CHECK = /^(--(version|help|exit-zero|verifytypes|createstub|print-config|add-noqa)|format$|fmt$)/;
const SUBCOMMANDS = /^(check|lint|ci)$/;

const scriptsIn = (folder: string): unknown => valueAt(readJson(join(folder, 'package.json')), 'scripts');

const taskFiles = (folder: string): string[] => [
  ...TASK_FILES.map((name) => join(folder, name)),
  ...entriesIn(join(folder, 'scripts'), /^(lint|check|type|format|fmt)/),
  ...entriesIn(join(folder, '.github', 'workflows')),
];

/** Each command on one line, with the file's own variables filled in. */
function linesIn(file: string, program: string): string[] {
  const written = readPlain(file) ?? '';
  if (!written.includes(program)) return [];
  if (basename(file) === 'package.json') return textsIn(valueAt(readJson(file), 'scripts')).map((line) => `\t${line}`);
  const text = written.replace(/\\\r?\n|(?<=[(,]) *\r?\n(?= +["'])/g, ' ');
  const values = new Map(Array.from(text.matchAll(ASSIGNMENT), ([, name, value = '']) => [name, value.trim()]));
  const filled = text.replace(VARIABLE, (whole, ...names: (string | undefined)[]) => {
    return values.get(names.slice(0, 4).find(Boolean) ?? '')?.replace(/^"(.*)"$/, '$1') ?? whole;
  });
  return linesOf(filled.replace(/\{posargs:?([^{}]*)\}|\{toxinidir\}\/?/g, '$1'));
}

/** The words after a program's name: the items of a list, or shell words up to the end of the command or its string. */
function wordsAfter(before: string, rest: string): string[] {
  if (/^["'],/.test(rest)) {
    const items = /^(?:, *(?:"[^"]*"|'[^']*'|[^,"')\]]*))*/.exec(rest.slice(1))?.[0] ?? '';
    return Array.from(items.matchAll(/(["'])(.*?)\1|[^\s,"']+/g), ([, , text]) => text ?? '$');
  }
  const quote = ['"', "'"].find((mark) => before.split(mark).length % 2 === 0);
  const own = quote ? (rest.replaceAll(`\\${quote}`, quote === '"' ? "'" : '"').split(quote)[0] ?? '') : rest;
  const command = /^(?:[^;&|#<>"']|"[^"]*"|'[^']*')*/.exec(own)?.[0] ?? '';
  return (command.match(/(?:[^\s"']|"[^"]*"|'[^']*')+/g) ?? []).map((word) => word.replace(/["']/g, ''));
}

/** The lower, the surer that it is the project's check. Undefined for a line that is none. */
function rankOf(args: string[], folder: string, isCommand: boolean): number | undefined {
  const has = (pattern: RegExp): boolean => args.some((word) => pattern.test(word));
  const fixes = has(/^--(fix|write)$/);
  // `ruff check --select I --fix` sorts imports.
  if (has(NO_CHECK) || (fixes && has(/^--select/))) return undefined;
  const operands = args.filter((word, index) => !word.startsWith('-') && !/^-[^=]*$/.test(args[index - 1] ?? ''));
  const namesFiles = pathsAmong(args, folder).length > 0 || operands.some((word) => word.includes('*'));
  if (!namesFiles && !has(/^--?[a-z]/) && !has(SUBCOMMANDS) && !isCommand) return undefined;
  const hidesFiles = !namesFiles && (has(/^-[pm]$|[${]/) || operands.some((word) => !SUBCOMMANDS.test(word)));
  return hidesFiles ? 2 : fixes ? 1 : 0;
}

/** The commands in a folder that check with a program, as `mypy src` or `flake8 --max-line-length 100` does. */
export const commandsOf = briefly((program: string, folder: string): Usage[] => {
  const call = new RegExp(`(?<=^|[\\s"'/}@])${program}(?=["'],| +[^\\s=:<>~!]|["']? *$| *[;&|])`, 'g');
  const ranked = taskFiles(folder)
    .flatMap((file) => linesIn(file, program))
    .flatMap((line) =>
      Array.from(line.matchAll(call)).flatMap(({ index }) => {
        const before = line.slice(0, index);
        if (ONLY_MENTIONS.test(before.replace(/^[^#]*[;&|]/, ''))) return [];
        const args = wordsAfter(before, line.slice(index + program.length));
        const rank = rankOf(args, folder, COMMAND_START.test(before));
        return rank === undefined ? [] : { args, rank };
      }),
    );
  const best = Math.min(...ranked.map(({ rank }) => rank));
  return ranked.flatMap(({ args, rank }) => (rank === best ? { folder, args, covers: scopeOf(args, folder) } : []));
});

/** Whether a folder's tasks run a program with a subcommand, as in `ruff format`. */
export function runsSubcommand(program: string, subcommand: string, folder: string): boolean {
  const call = new RegExp(`^[^#]*\\b${program}(@\\S+)?["', ]+${subcommand}\\b`);
  return taskFiles(folder).some((file) => linesIn(file, program).some((line) => call.test(line)));
}

/** How the packages above a file run a linter of scripts. Empty if they don't say, or lint through another program. */
export function scriptLinterUsages(program: string, file: string, project: string): Usage[] {
  const folders = packageFolders(file, project);
  const nearest = folders.find(
    (folder) => commandsOf(program, folder).length > 0 || valueAt(scriptsIn(folder), 'lint'),
  );
  if (!nearest || commandsOf(program, nearest).length === 0) return [];
  return [...folders.flatMap((folder) => commandsOf(program, folder)), ...preCommitHooks([program], file, project)];
}
