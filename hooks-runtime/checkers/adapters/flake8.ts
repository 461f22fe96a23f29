import { resolve } from 'node:path';
import type { Checker } from '../checker';
import { readIni, readToml, textsIn, valueAt } from '../project/config-files';
import { choiceOf } from '../project/python-tools';
import { isListed } from '../project/scope';
import { argumentsFor, optionValues, pickOptions } from '../project/usage';
import { fileByFile } from '../tools/file-by-file';
import { kindOf, PYTHON_LINT_CODES } from '../tools/kinds';
import { parseLines } from '../tools/output-formats';
import { findTool, toolEnvironment } from '../project/project-tools';
import { runTool, toolFailure } from '../tools/run-tool';
import { notApproved, notInstalled } from '../tools/unavailable';

const FORMAT = '--format=%(row)d:%(col)d: %(code)s %(text)s';
const LINE = /^(?<line>\d+):(?<column>\d+): (?<rule>[A-Z]+\d+) (?<message>.*)/;
/** The options of a project's own command that say which rules hold. */
const RULE_OPTIONS = [
  'select',
  'extend-select',
  'ignore',
  'extend-ignore',
  'per-file-ignores',
  'max-line-length',
  'max-complexity',
].map((name) => `--${name}`);

export const flake8: Checker = {
  name: 'flake8',
  reads: (file) => file.endsWith('.py'),
  ruleFiles: /^\.flake8$/,
  locate(file, context) {
    const choice = choiceOf('flake8', file, context.project);
    const own = choice && argumentsFor(choice.usages, file);
    if (!choice || !own) return undefined;
    const { folder } = choice;
    const config = optionValues(own, '--config').map((path) => resolve(folder, path))[0] ?? choice.config;
    if (isExcluded(file, folder, config, own)) return undefined;
    if (!context.trusted && config && /local.plugins/.test(JSON.stringify(optionsIn(config)))) throw notApproved();
    const program = findTool('flake8', file, context);
    if (!program) throw notInstalled('pip install flake8');
    // Only a plugin reads pyproject.toml, and finds it by itself.
    const source = !config ? ['--isolated'] : config.endsWith('.toml') && context.trusted ? [] : [`--config=${config}`];
    const rules = [...source, ...pickOptions(own, RULE_OPTIONS)];
    const launch = { program, cwd: folder, env: { ...toolEnvironment(context), PYTHONUTF8: '1' } };
    return {
      key: [program, folder, rules],
      start: (signal) =>
        fileByFile(async (target) => {
          const args = [...rules, FORMAT, `--stdin-display-name=${target.file}`, '-'];
          const { code, stdout, stderr } = await runTool({ ...launch, args }, target.text, signal);
          const diagnostics = parseLines(stdout, LINE, { cwd: folder, source: target }).get(target.file) ?? [];
          if (code !== 0 && diagnostics.length === 0) throw toolFailure(stderr || stdout);
          return diagnostics.map((found) => ({ ...found, kind: kindOf(PYTHON_LINT_CODES, found.rule) }));
        }),
    };
  },
};

const optionsIn = (config: string): unknown =>
  (config.endsWith('.toml') ? valueAt(readToml(config), 'tool') : readIni(config)) ?? {};

/** flake8 skips an excluded folder as it walks, and so not for a file that it is handed. */
function isExcluded(file: string, folder: string, config: string | undefined, args: string[]): boolean {
  const options = valueAt(config && optionsIn(config), 'flake8');
  const patterns = ['exclude', 'extend-exclude', 'extend_exclude']
    .flatMap((key) => [...textsIn(valueAt(options, key)), ...optionValues(args, `--${key}`)])
    .flatMap((list) => list.match(/[^\s,]+/g) ?? []);
  const globs = patterns.map((pattern) => (/\/./.test(pattern) ? pattern.replace(/^\*\//, '**/') : `**/${pattern}`));
  return isListed(file, globs, folder);
}
