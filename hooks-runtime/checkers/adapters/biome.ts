import { dirname } from 'node:path';
import type { Checker } from '../checker';
import { SCRIPT_FILES } from '../source-text';
import { fromDisk } from '../tools/file-by-file';
import { scriptLintKind } from '../tools/kinds';
import { parseLines } from '../tools/output-formats';
import { findTool, nearestFile, repositoryRoot, toolEnvironment } from '../project/project-tools';
import { scriptLinterUsages } from '../project/tasks';
import { argumentsFor } from '../project/usage';
import { runTool, toolFailure } from '../tools/run-tool';
import { notApproved, notInstalled } from '../tools/unavailable';

/** Of Biome's reporters, GitHub's is the one that is the same in versions 1 and 2. */
const ARGUMENTS = ['lint', '--reporter=github', '--max-diagnostics=none', '--no-errors-on-unmatched'];
const ANNOTATION =
  /^::(?<severity>\w+) title=(?<rule>[^,]*),.*?,line=(?<line>\d+),endLine=(?<endLine>\d+),col=(?<column>\d+),endColumn=(?<endColumn>\d+)::(?<message>.*)/;

export const biome: Checker = {
  name: 'Biome',
  reads: (file) => SCRIPT_FILES.test(file),
  configFiles: /^\.?biome\.jsonc?$/,
  ruleFiles: /^\.?biome\.jsonc?$/,
  locate(file, context) {
    const config = nearestFile(file, context.project, ['biome.json', 'biome.jsonc', '.biome.json', '.biome.jsonc']);
    if (!config || !argumentsFor(scriptLinterUsages('biome', file, context.project), file)) return undefined;
    if (!context.trusted) throw notApproved();
    const program = findTool('biome', file, context);
    if (!program) throw notInstalled('npm install --save-dev @biomejs/biome');
    const env = toolEnvironment(context);
    return {
      key: [program, config],
      start: (signal) =>
        fromDisk(repositoryRoot(context.project), async (source, place) => {
          const cwd = place(dirname(config));
          const args = [...ARGUMENTS, source.file];
          const { code, stdout, stderr } = await runTool({ program, args, cwd, env }, '', signal);
          const diagnostics = parseLines(stdout, ANNOTATION, { cwd, source }).get(source.file) ?? [];
          if (code !== 0 && diagnostics.length === 0) throw toolFailure(stderr);
          return diagnostics.map((found) => ({
            ...found,
            url: ruleUrl(found.rule),
            kind: scriptLintKind(found.rule, found.message),
          }));
        }),
    };
  },
};

function ruleUrl(rule: string): string | undefined {
  const name = /^lint\/\w+\/(\w+)$/.exec(rule)?.[1];
  return name && `https://biomejs.dev/linter/rules/${name.replace(/[A-Z]/g, '-$&').toLowerCase()}`;
}
