import { unescape } from 'node:querystring';
import type { HookEvent } from '../../../hosts/event';
import type { RunContext } from '../../feature';
import { gitIn } from '../../../base/git';
import { TOKEN_SHAPES } from '../../../base/secrets';
import { gate, type GateResult } from '../../evidence/gate';
import { commandsOf, gitEnvironment } from '../../evidence/repository';
import { readGit, type ShellCommand } from '../../../base/shell/shell.bundle';
import type { PrivacyOptions } from './feature';

const NETWORK_PROGRAMS = /^(curl|wget|https?|xh|gh|nc|ncat|netcat)$/;
const LOCAL_PROGRAMS = /^(echo|printf|cat|tee|grep|rg|sed|awk|jq|ssh|scp|rsync)$/;
const SSH_REMOTE = /^[\w.-]{1,64}@[\w.-]{1,253}:/;
/** These look like addresses and are nobody's: a URL's login, a git remote or revision, a no-reply sender, `-d@file`. */
const NO_ADDRESS =
  /:\/\/[\w.:${}-]{1,200}@|\bgit@[\w.-]{1,253}:|\/[\w.-]{1,100}\.git@|(?<![\w.+-])no-?reply@|(?<!\S)-[fiksLv]{0,6}[dFHKT]@/gi;
// Not a package's version or an image's scale: `react@18.x`, `logo@2x.png`.
const EMAIL = /[\w.+-]@(?!v?\d+(?:x?\.|$))(?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,24}\b/i;

/** A search may be about these; a request that carries one identifies the user or asks for a key. */
const IN_REQUESTS: Record<string, RegExp> = {
  'a mailto parameter': /\bmailto[:=]/i,
  'an e-mail field': /(?:^|[?&\s"'{,])e-?mail["']?\s?[=:]/i,
  'a From header': /(?:^|\s)(?:-H\s?|--header[= ])From:|^From:/im,
  'a request for API keys': /\/api[-_]keys\b/i,
};

function reachesOut(command: ShellCommand): boolean {
  const git = readGit(command);
  if (git) return /^(clone|fetch|pull|push|ls-remote)$/.test(git.subcommand ?? '');
  if (NETWORK_PROGRAMS.test(command.name ?? '')) return true;
  return (
    !LOCAL_PROGRAMS.test(command.name ?? '') &&
    [...command.args, command.input].some((word) => /https?:\/\//.test(word?.approximate ?? ''))
  );
}

/** Its words and input, with those of the commands that feed them. */
function textOf(command: ShellCommand, depth = 0): string {
  const isGit = readGit(command) !== undefined;
  const words = [...command.args, ...(command.input ? [command.input] : [])];
  const feeding = depth < 3 ? [...command.pipedFrom, ...words.flatMap(({ substitutions }) => substitutions)] : [];
  return [
    words.map(({ approximate }) => (isGit ? approximate.replace(SSH_REMOTE, '') : approximate)).join(' '),
    ...feeding.map((other) => textOf(other, depth + 1)),
  ].join('\n');
}

function outgoingText(event: HookEvent, run: RunContext<PrivacyOptions>): string {
  const { command, request = '' } = event.tool ?? {};
  if (command === undefined) return request;
  return commandsOf(event, run)
    .filter(reachesOut)
    .map((one) => textOf(one))
    .join('\n');
}

async function check(event: HookEvent, run: RunContext<PrivacyOptions>): Promise<GateResult> {
  const { agentTypes, patterns, allow } = run.options;
  if (agentTypes.length > 0 && !agentTypes.includes(event.agent?.type ?? '')) return undefined;
  const outgoing = unescape(outgoingText(event, run));
  if (outgoing === '') return undefined;
  // An allowed address takes its field with it.
  const text = allow.reduce(
    (rest, allowed) => rest.replaceAll(`email=${allowed}`, '').replaceAll(allowed, ''),
    outgoing,
  );
  const ownAddress =
    text.includes('@') && (await gitIn(event.cwd, gitEnvironment(run))('config', 'user.email').catch(() => ''));
  const shapes = { ...TOKEN_SHAPES, ...(event.tool?.kind !== 'web-search' && IN_REQUESTS) };
  const kinds = [
    ...((ownAddress && text.toLowerCase().includes(ownAddress.toLowerCase())) ||
    /\bconfig (--\w+ )*user\.email/.test(text)
      ? ["the user's git address"]
      : []),
    ...(EMAIL.test(text.replace(NO_ADDRESS, ' ')) ? ['an e-mail address'] : []),
    ...Object.entries(shapes)
      .filter(([, shape]) => shape.test(text))
      .map(([kind]) => kind),
    ...patterns.flatMap((pattern, index) =>
      new RegExp(pattern, 'i').test(text) ? [`a match of privacy pattern ${index + 1}`] : [],
    ),
  ];
  if (!kinds[0]) return 'passed';
  return {
    rule: 'private-data',
    reason: `This request holds ${kinds[0]}.`,
    next: 'Send it without that. If it has to go, the user can add it to privacy.allow in hookwright.json.',
  };
}

export const handle = gate('privacy', check);
