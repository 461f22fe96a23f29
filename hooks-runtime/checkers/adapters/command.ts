import { isAbsolute } from 'node:path';
import { UserError } from '../../../base/errors';
import { selectsPath } from '../../../base/path-glob';
import type { CheckCommand } from '../options';
import type { Places } from '../../../contract/places';
import type { Checker, Diagnostic } from '../checker';
import { fromDisk } from '../tools/file-by-file';
import { matchesSomeLine, parseLines, parseSarif, type Run } from '../tools/output-formats';
import { configuredProgram, repositoryRoot, toolEnvironment } from '../project/project-tools';
import { runTool, toolFailure, type ToolOutput } from '../tools/run-tool';
import { notApproved } from '../tools/unavailable';

function parse({ code, stdout, stderr }: ToolOutput, pattern: string | undefined, run: Run): Map<string, Diagnostic[]> {
  if (pattern === undefined) {
    if (!stdout.trimStart().startsWith('{')) throw toolFailure(`it printed no SARIF. ${stderr}`);
    return parseSarif(stdout, run);
  }
  const [output, line] = [`${stdout}\n${stderr}`, new RegExp(pattern)];
  // A failure with no finding in any file is the tool's own.
  if (code !== 0 && !matchesSomeLine(output, line)) {
    throw toolFailure(`it exited with ${code}, and no line matched the pattern. ${stderr || stdout}`);
  }
  return parseLines(output, line, run);
}

/** A checker from the `commands` option. */
export function commandChecker({ name, command, files, pattern }: CheckCommand, places: Places): Checker {
  const [programName = '', ...template] = command;
  const { project } = places;
  // What a pattern without a file finds can only be about the file that was edited.
  const isPerFile = template.some((word) => word.includes('{file}')) || pattern?.includes('<file>') === false;
  return {
    name,
    wholeProject: !isPerFile,
    reads: (file) => files.some((glob) => selectsPath(glob, file, places)),
    locate(file, context) {
      // Even the user's own command may load the project's config or plugins.
      if (!context.trusted) throw notApproved();
      const program = configuredProgram(programName, file, context);
      if (!program) throw new UserError(`${programName} was not found. Install it, or correct checks.commands.`);
      const env = toolEnvironment(context);
      return {
        key: [program, template, pattern],
        start(signal) {
          const check = async (run: Run, inCopy = (path: string) => path): Promise<Map<string, Diagnostic[]>> => {
            const args = template.map((word) =>
              (isAbsolute(word) ? inCopy(word) : word).split('{file}').join(run.source?.file),
            );
            // A script of the project's may go by its own place.
            const launch = { program: /[\\/]/.test(programName) ? inCopy(program) : program, args, cwd: run.cwd, env };
            return parse(await runTool(launch, '', signal), pattern, run);
          };
          if (!isPerFile) return { checkProject: (inCopy) => check({ cwd: inCopy?.(project) ?? project }, inCopy) };
          return fromDisk(
            repositoryRoot(project),
            async (source, place) => (await check({ cwd: place(project), source })).get(source.file) ?? [],
          );
        },
      };
    },
  };
}
