export const GRAPH_PATH = '.claude/state/active_task_graph.json';

export const DELEGATE_COMMAND = `---
description: Split a task into phases and hand them to subagents
argument-hint: <task>
---

Coordinate this task, and leave the work itself to subagents: $ARGUMENTS

1. If a plan has been approved, use it as it stands. Otherwise split the task into phases that one subagent can finish alone. Phases that do not depend on each other share a wave. End with a verification phase.
2. Write the task graph to \`${GRAPH_PATH}\`. The user is asked to approve that; if it is refused, go on without the file.

   \`\`\`json
   { "waves": [{ "wave_id": 0, "parallel_execution": true, "phases": [
     { "phase_id": "phase_0_0", "title": "Add the parser", "type": "implementation", "agent": "general-purpose", "is_atomic": true, "depth": 3 }
   ] }] }
   \`\`\`

   \`type\` is implementation or verification. \`depth\` is the phase's level in your breakdown: 1 the task, 2 a part, 3 a step.
3. Start one subagent for each phase of the first unfinished wave, together. Begin each prompt with \`Phase ID: phase_<wave>_<number>\`, then give the goal, the files and how to check the result.
4. Start a wave only when the one before it is completed. Hooks follow each phase's progress, so leave the file alone unless the plan changes. If you do change it, give each finished phase \`"status": "completed"\`.
5. Report what was done and what the verification found.
`;

export const BYPASS_COMMAND = `---
description: Let the agent work directly, without delegation nudges
argument-hint: <task> | on | off
disable-model-invocation: true
---

The user typed: /bypass $ARGUMENTS

- With a task: do it yourself, without delegating.
- With \`on\` or nothing: work directly for the rest of this session. Confirm that in one line.
- With \`off\`: delegate again from now on. Confirm that in one line.
`;

export const TOKEN_GUIDE = `Spend tokens with care:
- Search before you read, and read a long file by line range.
- Scope each search to a folder or file type.
- Cap command output: use quiet flags, -n limits and --stat.`;

/** `route` names what exists here: the delegate command, or the Agent tool. */
export function routingStub(route: string, hasBypass: boolean): string {
  return `In this session you coordinate, and subagents do the work.
- Send any task that changes files, runs commands or searches widely to ${route}.
- Answer plain questions yourself.
- Once a plan is approved, carry it out. Never plan it again.${hasBypass ? '\n- When the user types /bypass, work directly.' : ''}`;
}
