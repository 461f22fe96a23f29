import { existsSync, realpathSync, writeFileSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { findTool, toolEnvironment, type ToolContext } from '../../checkers/project/project-tools';
import { runTool, toolFailure } from '../../checkers/tools/run-tool';
import { errorMessage } from '../../../base/errors';
import type { Handler, RunContext } from '../../feature';
import { isInside } from '../../../base/paths';
import { safeName } from '../../../contract/state-store';
import { MEGABYTE, readBytes, readText } from '../../../base/text-file';
import { remember } from '../history';
import { selectsPath } from '../../../base/path-glob';
import type { FormatOptions } from './feature';
import { formatterFor, type Formatter } from './formatters';

const MAX_FILE_BYTES = 2 * MEGABYTE;
const NEVER_FORMATTED = ['node_modules/', '.git/', '.claude/state/'];

/** A formatter that cannot start, which the user can put right. One that rejects a file is the file's trouble. */
class Unavailable extends Error {}

function ownFormatter(file: string, { options, places }: RunContext<FormatOptions>): Formatter | undefined {
  const [program, ...args] = options.commands.find(({ files }) => selectsPath(files, file, places))?.command ?? [];
  if (program === undefined) return undefined;
  const namesFile = args.some((arg) => arg.includes('{file}'));
  return { program, args: namesFile ? args : [...args, '{file}'], cwd: places.project, needsTrust: false };
}

function programOf({ program, cwd, needsTrust }: Formatter, file: string, context: ToolContext): string {
  const isPath = /[\\/]/.test(program);
  if (!context.trusted && (needsTrust || (isPath && isInside(context.project, resolve(cwd, program))))) {
    throw new Unavailable(`${program} runs this project's own code. Run "hookwright trust" to allow it.`);
  }
  const found = isPath ? resolve(cwd, program) : findTool(program, file, context);
  if (found) return found;
  const remedy = context.trusted ? 'Install it.' : `Install it, or run "hookwright trust" to use the project's copy.`;
  throw new Unavailable(`${program} was not found. ${remedy}`);
}

/** Whether the file changed. */
async function apply(formatter: Formatter, file: string, context: ToolContext, signal: AbortSignal): Promise<boolean> {
  const program = programOf(formatter, file, context);
  const before = readBytes(file, MAX_FILE_BYTES);
  const unchanged = (): boolean => before !== undefined && readBytes(file, Infinity)?.equals(before) === true;
  const filters = !formatter.args.some((arg) => arg.includes('{file}'));
  const args = formatter.args.map((arg) => arg.replaceAll('{file}', () => file));
  const input = filters ? (readText(file, MAX_FILE_BYTES) ?? '') : '';
  const launch = { program, args, cwd: formatter.cwd, env: toolEnvironment(context) };
  const { code, stdout, stderr } = await runTool(launch, input, signal);
  if (code !== 0) throw toolFailure(stderr || stdout || `it exited with ${code}`);
  if (filters && stdout && stdout !== input && unchanged()) writeFileSync(file, stdout);
  return !unchanged();
}

export const handle: Handler<FormatOptions> = async (event, run) => {
  const { places, options, session } = run;
  const context = { project: places.project, trusted: run.trusted, env: run.env };
  const excluded = [...NEVER_FORMATTED, ...options.exclude];
  const files = [...new Set(event.tool?.edits.map(({ path }) => path))].filter(
    (file) =>
      existsSync(file) &&
      isInside(realpathSync(places.project), realpathSync(file)) &&
      !excluded.some((glob) => selectsPath(glob, file, places)),
  );
  const signal = AbortSignal.timeout(Math.ceil(options.timeout * 1000));
  const changed: string[] = [];
  const skipped: string[] = [];
  let message: string | undefined;
  for (const file of files) {
    const formatter = ownFormatter(file, run) ?? formatterFor(file, context);
    if (!formatter) continue;
    const label = relative(places.project, file);
    try {
      if (!(await apply(formatter, file, context, signal))) continue;
      changed.push(`${label} (${formatter.program})`);
      remember(session, 'format', { label, file, detail: `formatted by ${formatter.program}`, tone: 'ok' });
    } catch (error) {
      // A formatter's complaint quotes the file, which must stay out of the log.
      let cause = `${formatter.program} could not format it.`;
      if (signal.aborted) cause = `${formatter.program} took over ${options.timeout} s.`;
      if (error instanceof Unavailable) cause = error.message;
      skipped.push(`${label}: ${cause}`);
      const detail = `skipped: ${signal.aborted ? cause : errorMessage(error)}`;
      remember(session, 'format', { label, file, detail, tone: 'warning' });
      if (session.child('told').claim(safeName(`format-${cause}`)))
        message = `Hookwright ${detail.replace(':', ` formatting ${label}:`)}`;
    }
  }
  if (changed.length + skipped.length === 0) return undefined;
  const reread = `Reformatted after your edit: ${changed.join(', ')}. Read the current text before you edit there again.`;
  return {
    context: changed.length > 0 ? reread : undefined,
    message,
    log: { decision: changed.length > 0 ? 'formatted' : 'skipped', detail: [...changed, ...skipped].join('; ') },
  };
};
