// What a hook's own code takes for granted, and the other host does not give. Found by reading; nothing is run.
import { basename } from 'node:path';
import type { HostId, Places } from '../../contract/places';
import { eventOf, hosts, variablesAt } from '../../hosts/hosts';
import type { HookEntry } from '../manifests/manifest';
import type { Disk } from '../rules/engine/disk';
import { filesOf } from '../rules/reading/targets';
import { otherHost, reachOf } from './reach';

interface Assumption {
  from: HostId;
  /** Absent: any event. */
  events?: readonly string[];
  /** Only for hooks that run on file edits. */
  onEdits?: true;
  sign: RegExp;
  unless?: RegExp;
  /** Follows the script's name. `$&` is the text that was found. */
  loss: string;
}

const ASSUMPTIONS: readonly Assumption[] = [
  {
    from: 'claude',
    sign: /\bexit\W{1,2}2\b/,
    unless: />&2|stderr|console\.(?:error|warn)|\bwarn\b|Write-Error/i,
    loss: 'exits 2 and seems to print no reason on stderr. Codex counts that as a failure, not a block.',
  },
  {
    from: 'claude',
    onEdits: true,
    sign: /\b(?:file_path|filePath|notebook_path|new_string|old_string)\b|\btool_input\W{1,8}content\b/,
    loss: 'reads $&, which Codex does not send: an edit arrives as a patch of many files in tool_input.command.',
  },
  {
    from: 'claude',
    onEdits: true,
    sign: /["'](?:Edit|Write|MultiEdit)["']/,
    loss: 'looks for the tool name $&, but Codex sends "apply_patch".',
  },
  {
    from: 'claude',
    events: ['PreToolUse'],
    sign: /["']ask\\?["']/,
    loss: 'answers "ask", which Codex counts as a failure: the tool then runs unasked.',
  },
  {
    from: 'claude',
    events: ['PreToolUse'],
    sign: /["'](?:allow|approve)\\?["']|\bupdatedInput\b/,
    loss: 'allows or rewrites calls. Codex takes "allow" only together with updatedInput, and otherwise counts a failure.',
  },
  {
    from: 'claude',
    events: ['PreToolUse', 'PostToolUse'],
    sign: /\bsuppressOutput\b/,
    loss: 'answers with suppressOutput, which voids the whole answer on a Codex tool event.',
  },
  {
    from: 'claude',
    events: ['PostToolUse'],
    sign: /\bexit\W{1,2}2\b|["']block\\?["']/,
    loss: "blocks after the tool has run. In Codex its reason replaces the tool's result; use additionalContext.",
  },
  {
    from: 'claude',
    events: ['PostToolUse'],
    sign: /\btool_response\b/,
    loss: 'reads tool_response, which in Codex is plain text with no exit code, and comes after failures too.',
  },
  {
    from: 'codex',
    onEdits: true,
    sign: /\*\*\* |\\\*|\b(?:Add|Update) File\b|\bapply_patch\b|\btool_input\W{1,8}command\b/,
    loss: 'reads a patch, but Claude Code sends Edit and Write with one tool_input.file_path.',
  },
  {
    from: 'codex',
    events: ['PostToolUse'],
    sign: /\btool_response\b/,
    loss: 'reads tool_response, which in Claude Code is an object. Failed calls go to PostToolUseFailure instead.',
  },
  { from: 'claude', sign: /\btranscript_path\b/, loss: 'reads the transcript, which has another format in Codex.' },
  {
    from: 'codex',
    sign: /\btranscript_path\b/,
    loss: 'reads the transcript, which has another format in Claude Code.',
  },
];

/** The fields and variables that a host offers a hook. Plain words such as `source` say too little in a script. */
function vocabulary(host: HostId, { event, source }: HookEntry): string[] {
  const model = eventOf(host, event);
  const variables = variablesAt(host, { event, inPlugin: source.plugin !== undefined }).map(({ name }) => name);
  const { commonInputFields, commonAnswerFields } = hosts[host];
  const fields = [
    ...commonInputFields,
    ...commonAnswerFields,
    ...(model?.inputFields ?? []),
    ...(model?.answerFields ?? []),
  ];
  return [...variables, ...fields].filter((name) => /[A-Z_]/.test(name));
}

function lossesIn(name: string, code: string, hook: HookEntry): string[] {
  const from = hook.source.host;
  const editing = reachOf(from, hook, []).includes('file edits');
  const assumed = ASSUMPTIONS.filter(
    (each) => each.from === from && (each.events?.includes(hook.event) ?? true) && (editing || !each.onEdits),
  ).flatMap(({ sign, unless, loss }) => {
    const found = sign.exec(code)?.[0];
    return found && !unless?.test(code) ? `${name} ${loss.replace('$&', () => found)}` : [];
  });
  const offered = vocabulary(otherHost(from), hook);
  const lacking = vocabulary(from, hook).filter(
    (word) => !offered.includes(word) && new RegExp(`\\b${word}\\b`).test(code),
  );
  const there = hosts[otherHost(from)].name;
  return [...assumed, ...lacking.map((word) => `${name} uses ${word}, which ${there} does not have on ${hook.event}.`)];
}

/** `command` is the hook's command as it will be written. */
export function scriptLosses(hook: HookEntry, command: string, places: Places, disk: Disk): string[] {
  const inScripts = filesOf(hook, places).flatMap((file) => {
    const code = disk.script(file);
    if (code === undefined) return `${basename(file)} could not be read, so what it expects of its host is unknown.`;
    return lossesIn(basename(file), code, hook);
  });
  return [...lossesIn('The command', command, hook), ...inScripts];
}
