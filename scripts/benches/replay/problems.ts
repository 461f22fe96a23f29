import { relative } from 'node:path';
import type { Scratch } from '../../../test/support/scratch';

/** One line of what Hookwright or a cold checker printed. */
export interface Problem {
  file: string;
  line: number;
  /** That line's code, by which it is recognised after it has moved. */
  code: string;
  message: string;
}

/** `file:line[:column]` as most tools print it, or tsc's `file(line,column)`. */
const PROBLEM = /^\s*(?:vet: )?(\S.*?)(?::(\d+)(?::\d+)?|\((\d+),\d+\))(?::| -)? (.*)$/;

export function problemAt(scratch: Scratch, path: string, line: number, message: string): Problem {
  const file = relative(scratch.project, scratch.path(path));
  const code = scratch.exists(file) ? scratch.read(file).split('\n')[line - 1] : undefined;
  return { file, line, code: code?.trim() ?? '', message: message.replaceAll(`${scratch.project}/`, '') };
}

/** Call it while the files are as they were when the output was printed. */
export function problemsIn(scratch: Scratch, output: string): Problem[] {
  return output.split(/\r?\n/).flatMap((text) => {
    const [, path, line, tscLine, message] = PROBLEM.exec(text) ?? [];
    if (!path || (/\s/.test(path) && !scratch.exists(path))) return [];
    return [problemAt(scratch, path, Number(line ?? tscLine), message!)];
  });
}

export const isError = ({ message }: Problem) => !/^(warning|note|information|help)\b/.test(message);
export const sameLine = (a: Problem, b: Problem) => a.file === b.file && a.line === b.line;
export const sameCode = (a: Problem, b: Problem) => a.file === b.file && a.code === b.code;

const wording = ({ message }: Problem) => message.replace(/line \d+/g, 'line');
const sameWording = (a: Problem, b: Problem) => a.file === b.file && wording(a) === wording(b);

export const onePerLine = (problems: Problem[]) =>
  problems.filter((problem, index) => problems.findIndex((other) => sameLine(problem, other)) === index);

/** The problems of `after` that are left when each of `before` has been paired with one, the closest likeness first. */
export function added(before: Problem[], after: Problem[]): Problem[] {
  const unpaired = new Set(before);
  let fresh = after;
  for (const tests of [[sameCode, sameWording], [sameWording], [sameCode]]) {
    fresh = fresh.filter((problem) => {
      const partner = [...unpaired].find((old) => tests.every((test) => test(old, problem)));
      return !(partner && unpaired.delete(partner));
    });
  }
  return fresh;
}
