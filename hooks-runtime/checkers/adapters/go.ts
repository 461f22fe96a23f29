import { devNull, homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { errorMessage } from '../../../base/errors';
import type { Checker, CheckerSetup, Diagnostic, Skipped, Source } from '../checker';
import { kindOf, COMMON_WORDING } from '../tools/kinds';
import { LanguageServer, uriOf, type ServerDiagnostic } from '../tools/language-server';
import { parseLines } from '../tools/output-formats';
import { findTool, nearestFile, toolEnvironment, type ToolContext } from '../project/project-tools';
import { runTool, toolFailure, type Launch } from '../tools/run-tool';
import { notInstalled } from '../tools/unavailable';

const INSTALL_GOPLS = 'go install golang.org/x/tools/gopls@latest';
/** The compiler, and the part of `go vet` that `go test` runs. The server's other analyses are advice. */
const SOURCES =
  /^(compiler|syntax|go list|atomic|bools|buildtag|directive|errorsas|ifaceassert|nilfunc|printf|stringintconv|tests)$/;
const NOT_DOWNLOADED = /module lookup disabled|GOPROXY=off/;
const BUILD_ERROR = /^(?<file>.+\.go):(?<line>\d+):(?<column>\d+): (?<message>.*)/;
/** It is asked for each file, and for the whole workspace only when that is needed. */
const SETTINGS = { pullDiagnostics: true, diagnosticsTrigger: 'Save', staticcheck: false, vulncheck: 'Off' };

const isGo = (file: string): boolean => file.endsWith('.go');

export const go: Checker = {
  name: 'Go',
  reads: isGo,
  configFiles: /^go\.(mod|sum|work)$/,
  locate(file, context) {
    const module = nearestFile(file, context.project, ['go.mod']);
    // The go command passes over these folders.
    if (!module || /[\\/](testdata|vendor|[._][^\\/]*)[\\/]/.test(file.slice(dirname(module).length))) return undefined;
    const program = findTool('go', file, context);
    if (!program) throw notInstalled('conda install --channel conda-forge go gopls');
    const env = {
      ...toolEnvironment(context),
      // Without this, each run would start a process that gathers telemetry.
      GO_TELEMETRY_CHILD: '2',
      // A project could otherwise choose a toolchain, and flags for the C compiler.
      ...(context.trusted ? {} : { GOTOOLCHAIN: 'local', CGO_ENABLED: '0' }),
    };
    const gopls = findServer(file, context);
    if (!gopls && file.endsWith('_test.go')) throw notInstalled(INSTALL_GOPLS);
    if (!gopls)
      return build({
        program,
        args: ['build', '-gcflags=-e', '-buildvcs=false', '-o', devNull, './...'],
        cwd: dirname(module),
        env,
      });
    const root = dirname(nearestFile(file, context.project, ['go.work']) ?? module);
    return { key: [gopls, root], start: (signal) => new Gopls({ program: gopls, args: [], cwd: root, env }, signal) };
  },
};

/** `go install` puts it in a folder that is often not on PATH. */
function findServer(file: string, context: ToolContext): string | undefined {
  const { PATH, GOBIN, GOPATH = join(homedir(), 'go') } = context.env;
  const folders = [PATH, GOBIN, ...GOPATH.split(delimiter).map((folder) => join(folder, 'bin'))];
  return findTool('gopls', file, { ...context, env: { ...context.env, PATH: folders.join(delimiter) } });
}

/** Without gopls, the compiler itself checks all but the tests. */
function build(launch: Launch): CheckerSetup {
  return {
    key: [launch.program, launch.cwd],
    start: (signal) => ({
      async checkProject(inCopy) {
        const cwd = inCopy?.(launch.cwd) ?? launch.cwd;
        const { code, stderr } = await runTool({ ...launch, cwd }, '', signal);
        const diagnostics = parseLines(stderr, BUILD_ERROR, { cwd });
        if (code !== 0 && (diagnostics.size === 0 || NOT_DOWNLOADED.test(stderr))) throw toolFailure(stderr);
        return diagnostics;
      },
    }),
  };
}

function convert({ range, severity, source = '', code, message }: ServerDiagnostic): Diagnostic | undefined {
  // Of `go list`, a warning only says that build tags leave the file out.
  if (!SOURCES.test(source) || (source === 'go list' && severity !== 1)) return undefined;
  const kind = source === 'syntax' ? 'syntax' : kindOf(COMMON_WORDING, message);
  return {
    range,
    severity: 'error',
    rule: source === 'compiler' ? String(code ?? source) : source.replace(' ', '-'),
    message,
    kind,
  };
}

class Gopls extends LanguageServer {
  constructor(launch: Launch, signal: AbortSignal) {
    const settings = { gopls: SETTINGS };
    super({ launch, root: launch.cwd, settings, initializationOptions: SETTINGS, reads: isGo, convert }, signal);
  }

  override async check(targets: readonly Source[], overlay: readonly Source[]): Promise<(Diagnostic[] | Skipped)[]> {
    // A new file counts as empty before, and an empty file would break its package.
    const parseable = (source: Source): Source => ({
      ...source,
      text: source.text || '//go:build ignore\n\npackage p\n',
    });
    const results = await super.check(targets.map(parseable), overlay.map(parseable));
    return results.map((result) =>
      Array.isArray(result) && result.some(({ message }) => NOT_DOWNLOADED.test(message))
        ? { skipped: 'its modules are not all downloaded. Run `go mod download`.' }
        : result,
    );
  }

  /** A file that build tags leave out is in no package. */
  protected override pull(file: string, triesLeft?: number): Promise<ServerDiagnostic[]> {
    return super.pull(file, triesLeft).catch((error: unknown) => {
      if (errorMessage(error).startsWith('no package metadata')) return [];
      throw error;
    });
  }

  /** This command returns once the server has published the diagnostics of the whole workspace. */
  async affectedBy(earlier: readonly Source[]): Promise<string[]> {
    await this.synchronize([], []);
    const Files = earlier.map(({ file }) => uriOf(file));
    await this.request('workspace/executeCommand', { command: 'gopls.diagnose_files', arguments: [{ Files }] });
    return this.pushed.all().flatMap(([file, diagnostics]) => (isGo(file) && diagnostics.some(convert) ? [file] : []));
  }
}
