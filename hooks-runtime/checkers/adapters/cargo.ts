import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, rmSync, statSync, utimesSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { UserError } from '../../../base/errors';
import { linesOf } from '../../../base/line-map';
import type { Checker, Diagnostic } from '../checker';
import { entriesIn, readToml, textsIn, valueAt } from '../project/config-files';
import { isListed } from '../project/scope';
import { codePointPosition } from '../source-text';
import { kindOf, type Kinds } from '../tools/kinds';
import { Report } from '../tools/output-formats';
import { findTool, packageFolders, toolEnvironment } from '../project/project-tools';
import { runTool, toolFailure, type Launch } from '../tools/run-tool';
import { notApproved, notInstalled } from '../tools/unavailable';

interface Span {
  file_name: string;
  line_start: number;
  line_end: number;
  column_start: number;
  column_end: number;
  is_primary: boolean;
  label: string | null;
  expansion: { span: Span } | null;
}

interface CompilerMessage {
  level: string;
  message: string;
  code: { code: string } | null;
  spans: Span[];
}

const ARGUMENTS = ['check', '--workspace', '--all-targets', '--keep-going', '--quiet', '--message-format=json'];
const UNUSED_BUILD_MS = 14 * 24 * 3600 * 1000;
const KINDS: Kinds = {
  unused: /^(unused_|dead_code)/,
  unresolved:
    /^E0(004|023|026|027|046|050|061|063|107|405|407|412|422|423|425|432|433|531|532|559|560|583|599|603|609|616|624) |^rustc cannot find/,
  duplicate: /^E0(062|119|124|201|252|255|428|592) /,
  type: /^E0(277|308|369) /,
  syntax: /^rustc .*(expected|unclosed|unexpected|unterminated|mismatched closing)/,
};

export const cargo: Checker = {
  name: 'Cargo',
  wholeProject: true,
  reads: (file) => file.endsWith('.rs'),
  // Not the lock file: a check may have to make one, and would then be run again for its own change.
  dependsOn: (file) => basename(file) === 'Cargo.toml',
  locate(file, context) {
    const root = workspaceOf(file, context.project);
    if (!root) return undefined;
    // Build scripts and procedural macros run in a check too.
    if (!context.trusted) throw notApproved();
    const program = findTool('cargo', file, context);
    if (!program) throw notInstalled('rustup default stable');
    return {
      key: [program, root],
      start(signal) {
        const env = { ...toolEnvironment(context), CARGO_TARGET_DIR: buildFolder(root, context.env) };
        return {
          checkProject(inCopy) {
            // This setting is in the fingerprint of the project's own crates, so a copy shares only the dependencies.
            const CARGO_INCREMENTAL = inCopy ? '0' : '1';
            return check({ program, cwd: inCopy?.(root) ?? root, env: { ...env, CARGO_INCREMENTAL } }, signal);
          },
        };
      },
    };
  },
};

/** The root of the workspace that a file's package belongs to, else the package itself. */
function workspaceOf(file: string, project: string): string | undefined {
  const folders = packageFolders(file, project).filter((folder) => existsSync(join(folder, 'Cargo.toml')));
  const workspace = folders.find((folder) => {
    const table = valueAt(readToml(join(folder, 'Cargo.toml')), 'workspace');
    return table && !isListed(file, textsIn(valueAt(table, 'exclude')), folder);
  });
  return workspace ?? folders[0];
}

/** A build folder outside the project, where no build of the agent's waits for ours. Those long unused are removed. */
function buildFolder(root: string, env: NodeJS.ProcessEnv): string {
  const builds = join(env.XDG_CACHE_HOME || env.LOCALAPPDATA || join(homedir(), '.cache'), 'hookwright', 'cargo');
  const folder = join(builds, createHash('sha256').update(root).digest('hex').slice(0, 16));
  mkdirSync(folder, { recursive: true });
  utimesSync(folder, new Date(), new Date());
  for (const other of entriesIn(builds)) {
    if (Date.now() - statSync(other).mtimeMs > UNUSED_BUILD_MS) rmSync(other, { recursive: true, force: true });
  }
  return folder;
}

async function check(launch: Omit<Launch, 'args'>, signal: AbortSignal): Promise<Map<string, Diagnostic[]>> {
  // Cargo cannot work without a lock file, so one that it had to make is taken away again.
  const lock = join(launch.cwd, 'Cargo.lock');
  const isLocked = existsSync(lock);
  const args = isLocked ? [...ARGUMENTS, '--locked'] : ARGUMENTS;
  const { code, stdout, stderr } = await runTool({ ...launch, args }, '', signal).finally(() => {
    if (!isLocked) rmSync(lock, { force: true });
  });
  const messages = linesOf(stdout)
    .filter((line) => line.startsWith('{"reason":"compiler-message"'))
    .map((line) => (JSON.parse(line) as { message: CompilerMessage }).message);
  if (code !== 0 && !messages.some(({ level }) => level === 'error')) {
    if (!/--(locked|offline)|offline mode/.test(stderr)) throw toolFailure(stderr);
    throw new UserError('its dependencies are not all fetched and locked. Run `cargo fetch`.');
  }
  return convert(messages, launch.cwd);
}

function convert(messages: CompilerMessage[], root: string): Map<string, Diagnostic[]> {
  const report = new Report();
  // A library is compiled once more with its tests.
  const seen = new Set<string>();
  for (const { level, message: title, code, spans } of messages) {
    let span = spans.find((each) => each.is_primary);
    const message = span?.label ? `${title}: ${span.label}` : title;
    while (span?.expansion) span = span.expansion.span;
    if (!span || (level !== 'error' && level !== 'warning')) continue;
    const [file, rule] = [resolve(root, span.file_name), code?.code ?? 'rustc'];
    const identity = JSON.stringify([file, span.line_start, span.column_start, title]);
    if (seen.has(identity)) continue;
    seen.add(identity);
    const lines = report.linesOf(file);
    report.add(file, {
      range: {
        start: codePointPosition(lines, span.line_start, span.column_start),
        end: codePointPosition(lines, span.line_end, span.column_end),
      },
      severity: level,
      rule,
      message,
      url: /^E\d+$/.test(rule) ? `https://doc.rust-lang.org/error_codes/${rule}.html` : undefined,
      kind: kindOf(KINDS, `${rule} ${title}`),
    });
  }
  return report.diagnostics;
}
