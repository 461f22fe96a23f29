import { resolve } from 'node:path';
import { UserError } from '../../../base/errors';
import type { CheckCommand } from '../../../contract/findings-service';
import type { Places } from '../../../contract/places';
import { selectsPath } from '../../../base/path-glob';
import type { Checker, Diagnostic, Source } from '../checker';
import { fileByFile, fromDisk } from '../tools/file-by-file';
import { parseLines, parseSarif } from '../tools/output-formats';
import { findTool, toolEnvironment } from '../tools/project-tools';
import { runTool, toolFailure, type ToolOutput } from '../tools/run-tool';
import { notApproved } from '../tools/unavailable';

/** A checker from the `commands` option. */
export function commandChecker({ name, command, files, pattern }: CheckCommand, places: Places): Checker {
  const [programName = '', ...template] = command;
  const cwd = places.project;

  function parse({ code, stdout, stderr }: ToolOutput, source: Source): Diagnostic[] {
    if (pattern === undefined) {
      if (!stdout.trimStart().startsWith('{')) throw toolFailure(`it printed no SARIF. ${stderr}`);
      return parseSarif(stdout, source, cwd);
    }
    const [output, line] = [`${stdout}\n${stderr}`, new RegExp(pattern)];
    // A failure with no finding in any file is the tool's own.
    if (code !== 0 && !output.split(/\r?\n/).some((printed) => line.test(printed.slice(0, 2000)))) {
      throw toolFailure(`it exited with ${code}, and no line matched the pattern. ${stderr || stdout}`);
    }
    return parseLines(output, line, source, cwd);
  }

  return {
    name,
    reads: (file) => files.some((glob) => selectsPath(glob, file, places)),
    locate(file, context) {
      // Even the user's own command may load the project's config or plugins.
      if (!context.trusted) throw notApproved();
      const program = /[\\/]/.test(programName) ? resolve(cwd, programName) : findTool(programName, file, context);
      if (!program) throw new UserError(`${programName} was not found. Install it, or correct checks.commands.`);
      return {
        key: [program, template, pattern],
        start(signal) {
          const checkOne = async (source: Source): Promise<Diagnostic[]> => {
            const args = template.map((word) => word.split('{file}').join(source.file));
            return parse(await runTool({ program, args, cwd, env: toolEnvironment(context) }, '', signal), source);
          };
          const takesFile = template.some((word) => word.includes('{file}'));
          return takesFile ? fromDisk(checkOne) : { ...fileByFile(checkOne), diskOnly: true };
        },
      };
    },
  };
}
