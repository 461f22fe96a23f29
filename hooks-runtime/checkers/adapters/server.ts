import { basename, dirname, extname } from 'node:path';
import { UserError } from '../../../base/errors';
import { selectsPath } from '../../../base/path-glob';
import { isInside } from '../../../base/paths';
import type { CheckServer } from '../options';
import type { Places } from '../../../contract/places';
import type { Checker, Diagnostic, FileEvent, ProjectFiles, Source } from '../checker';
import { readableSource } from '../source-text';
import { COMMON_WORDING, kindOf } from '../tools/kinds';
import { LanguageServer, type LanguageServerOptions, type ServerDiagnostic } from '../tools/language-server';
import { configuredProgram, nearestFile, toolEnvironment } from '../project/project-tools';
import { notApproved } from '../tools/unavailable';

/** A checker from the `servers` option. */
export function serverChecker(server: CheckServer, places: Places): Checker {
  const { name, command, files, roots = [], settings = {}, languageId, initializationOptions } = server;
  const [programName = '', ...args] = command;
  const reads = (file: string): boolean => files.some((glob) => selectsPath(glob, file, places));
  return {
    name,
    reads,
    locate(file, context) {
      if (!context.trusted) throw notApproved();
      const program = configuredProgram(programName, file, context);
      if (!program) throw new UserError(`${programName} was not found. Install it, or correct checks.servers.`);
      const marker = nearestFile(file, context.project, roots);
      const root = marker ? dirname(marker) : context.project;
      const launch = { program, args, cwd: root, env: toolEnvironment(context) };
      const sendsSettings = server.settings !== undefined;
      const options = { launch, root, settings, sendsSettings, initializationOptions, languageId, reads, convert };
      return { key: [program, root, server], start: (signal, project) => new AnyServer(options, project, signal) };
    },
  };
}

function convert({
  range,
  severity = 1,
  code,
  codeDescription,
  source,
  message,
}: ServerDiagnostic): Diagnostic | undefined {
  if (severity > 2) return undefined;
  const [rule, kind] = [String(code ?? source ?? ''), kindOf(COMMON_WORDING, message)];
  return { range, severity: severity === 1 ? 'error' : 'warning', rule, message, url: codeDescription?.href, kind };
}

/** A server for a language whose imports we don't know. */
class AnyServer extends LanguageServer {
  /** The words of each of its files, once they are needed. */
  private words: Map<string, Set<string>> | undefined;

  constructor(
    options: LanguageServerOptions,
    private readonly project: ProjectFiles,
    signal: AbortSignal,
  ) {
    super(options, signal);
  }

  override filesChanged(events: readonly FileEvent[]): void {
    super.filesChanged(events);
    for (const { file } of events) this.index(file);
  }

  /** The files that the server has complained of, and those that name a changed file or lie beside one. */
  affectedBy(earlier: readonly Source[]): Promise<string[]> {
    if (!this.words) {
      this.words = new Map();
      for (const file of this.project.list()) this.index(file);
    }
    const folders = new Set(earlier.map(({ file }) => dirname(file)));
    const names = earlier.flatMap(({ file }) => [basename(file, extname(file)), basename(dirname(file))]).map(plain);
    const related = [...this.words].filter(
      ([file, words]) => folders.has(dirname(file)) || names.some((name) => words.has(name)),
    );
    const faulty = this.pushed.all().filter(([, diagnostics]) => diagnostics.length > 0);
    return Promise.resolve([...new Set([...faulty, ...related].map(([file]) => file))]);
  }

  private index(file: string): void {
    if (!this.words || !this.options.reads(file) || !isInside(this.options.root, file)) return;
    const text = readableSource(file);
    if (text === undefined) this.words.delete(file);
    else this.words.set(file, new Set(text.match(/[\p{L}\p{N}_-]+/gu)?.map(plain)));
  }
}

/** A module `UserAccount` may live in `user_account.rb`. */
const plain = (name: string): string => name.toLowerCase().replace(/[_-]/g, '');
