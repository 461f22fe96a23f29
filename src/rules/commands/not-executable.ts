import { hosts } from '../../../hosts/hosts';
import { onCommands } from '../reading/subject';
import type { Rule } from '../rule';

export const notExecutable: Rule = {
  id: 'not-executable',
  category: 'Commands',
  severity: 'error',
  summary: 'A script that is started by its path lacks the execute bit',
  description:
    'The shell exits 126 and the action goes on. Run `chmod +x` on the script and commit the mode (`git update-index --chmod=+x` on Windows), or start it through its interpreter. Not checked on Windows, which has no such bit. GitHub Copilot sets the bit itself when a command starts with a plain path.',
  checkHook: onCommands(function* (subject) {
    if (process.platform === 'win32' || subject.command.commands.some(({ name }) => name === 'chmod')) return;
    const { source, args, command = '' } = subject.hook;
    const mended = args ? undefined : hosts[source.host].running.makesExecutable?.(command);
    for (const { kind, file, name, word } of subject.targets) {
      const stats = kind === 'executable' && file ? subject.context.disk.stat(file) : undefined;
      if (!file || !stats || (stats.isFile() && (stats.mode & 0o111 || word.approximate === mended))) continue;
      const range = subject.rangeOf(word);
      // Without a #! line, sh would run it, whatever its language.
      const safe = name.endsWith('.sh') || (subject.context.disk.script(file)?.startsWith('#!') ?? true);
      yield stats.isFile()
        ? {
            range,
            message: `${name} is not executable, so the hook fails with exit code 126. Make it executable (chmod +x), or run it through its interpreter.`,
            fixes: [{ title: `Make ${name} executable`, edits: [], script: { file, change: 'make-executable' }, safe }],
          }
        : {
            range,
            message: `${subject.textOf(word)} is not a file that can be run, so the hook fails. Name the script.`,
          };
    }
  }),
};
