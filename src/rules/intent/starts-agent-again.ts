import { isInside } from '../../../base/paths';
import type { Moment } from '../../../hosts/event';
import { hosts, momentOfEvent } from '../../../hosts/hosts';
import { effectsOf } from '../../scripts/summary';
import { belongsToProject, projectOf } from '../reading/anchors';
import { onCommands } from '../reading/subject';
import type { Rule } from '../rule';

const IN_EVERY_SESSION: readonly (Moment | undefined)[] = ['session-start', 'prompt', 'stop', 'session-end'];

export const startsAgentAgain: Rule = {
  id: 'starts-agent-again',
  category: 'Intent',
  severity: 'warning',
  summary: 'A hook starts a session that runs the same hook',
  description:
    "A headless session loads the project's hooks too. Started from a hook on an event that every session has, it starts another, without end. Give the child a variable and leave early when that is set, or start it without hooks.",
  checkHook: onCommands(function* (subject) {
    const { hook, context, behaviour } = subject;
    const { headless } = hosts[hook.source.host].running;
    const isNarrowed = subject.event?.matcher && hook.matcher && !/startup|other|\*/.test(hook.matcher);
    if (!headless || !IN_EVERY_SESSION.includes(momentOfEvent(hook.source.host, hook.event)) || isNarrowed) return;
    const starts = behaviour.endings
      .filter(({ isOptIn, hasMatched }) => !isOptIn && !hasMatched)
      .flatMap((ending) => effectsOf(ending, 'start'));
    for (const { program, args, cwd, isOnce, at } of new Set(starts)) {
      const has = (words: readonly string[]): boolean => args.some((arg) => words.includes(arg.replace(/=.*/s, '')));
      const isHost = [headless.program, headless.package].includes(program.replace(/@.*/, ''));
      if (!isHost || !has(headless.starts) || has(headless.withoutHooks) || isOnce) continue;
      if (
        belongsToProject(hook.source, context.places) &&
        !(cwd && isInside(projectOf(hook.source, context.places), cwd))
      )
        continue;
      yield {
        ...subject.mark(at),
        message: `The session that this starts runs the same ${hook.event} hook, which starts another. Give the child a variable and leave early when it is set, or start it without hooks.`,
      };
    }
  }),
};
