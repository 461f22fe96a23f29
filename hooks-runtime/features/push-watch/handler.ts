import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { findTool } from '../../checkers/project/project-tools';
import type { HookEvent } from '../../../hosts/event';
import type { Handler, Outcome, RunContext } from '../../feature';
import { safeName } from '../../../contract/state-store';
import { commandsOf, Repository } from '../../evidence/repository';
import { readGit } from '../../../base/shell/shell.bundle';
import type { PushWatchOptions } from './feature';
import { describeWatch, readWatches, saveWatch, type PollOrder, type Watch } from './watches';
import { allWires } from '../../../hosts/wires';

type Run = RunContext<PushWatchOptions>;

/** The hook inherits the agent's own credentials, which a status command has no use for. */
const isAgentVariable = (name: string): boolean => allWires.some(({ variables }) => variables.secret.test(name));

function pushedRepository(event: HookEvent, run: Run): Repository | undefined {
  if (!event.tool?.command?.includes('push')) return undefined;
  const push = commandsOf(event, run)
    .map(readGit)
    .find((call) => call?.subcommand === 'push');
  return push?.cwd === undefined ? undefined : Repository.at(push.cwd, run);
}

/** `<commit> <remote>/<branch>` for each. A push that was rejected, dry or idle moves none, whatever it printed. */
async function remoteBranches({ git }: Repository): Promise<string[]> {
  const lines = await git('for-each-ref', '--format=%(objectname) %(refname:lstrip=2)', 'refs/remotes');
  return lines.split('\n').filter((line) => line && !line.endsWith('/HEAD'));
}

function startWatch(repository: Repository, line: string, event: HookEvent, run: Run): Outcome {
  const { options, places, trusted, env } = run;
  const { root } = repository.checkout;
  const gh = findTool('gh', join(root, 'any'), { project: places.project, trusted, env });
  const status = options.command ? { command: options.command } : gh ? { gh } : undefined;
  if (!status) {
    const detail = 'gh is not installed. Install it, or set push-watch.command in hookwright.json.';
    return {
      message: run.session.claim('push_watch_skipped') ? `Hookwright push-watch skipped: ${detail}` : undefined,
      log: { decision: 'skipped', detail },
    };
  }
  const [head = '', name = ''] = line.split(' ');
  const branch = name.slice(name.indexOf('/') + 1);
  const watch: Watch = {
    id: randomUUID(),
    branch,
    head,
    session: event.sessionId,
    until: Date.now() + options.maxMinutes * 60_000,
    status: 'pending',
  };
  saveWatch(run.state, watch);
  const order: PollOrder = {
    project: places.project,
    trusted,
    root,
    watch,
    status,
    intervalMs: options.interval * 1000,
  };
  spawn(process.execPath, [join(run.runtimeFolder, 'push-poller.cjs'), JSON.stringify(order)], {
    cwd: tmpdir(),
    env: Object.fromEntries(Object.entries(repository.env).filter(([variable]) => !isAgentVariable(variable))),
    detached: true,
    stdio: 'ignore',
    windowsHide: true,
  }).unref();
  return { log: { decision: 'watching', detail: `${branch} at ${head.slice(0, 7)}` } };
}

async function aroundPush(repository: Repository, event: HookEvent, run: Run): Promise<Outcome | undefined> {
  const pushes = run.session.child('pushes');
  const call = `${safeName(event.tool?.id ?? event.tool?.command ?? '')}.json`;
  const branches = await remoteBranches(repository);
  if (event.moment === 'before-tool') {
    pushes.write(call, { branches });
    return undefined;
  }
  const before = new Set(pushes.read(call, z.object({ branches: z.array(z.string()) }))?.branches ?? branches);
  pushes.remove(call);
  let outcome: Outcome | undefined;
  for (const line of branches.filter((candidate) => !before.has(candidate))) {
    // A fetch in the same call moves them too.
    const movedBy = await repository.git(
      'reflog',
      'show',
      '--max-count=1',
      '--format=%gs',
      `refs/remotes/${line.split(' ')[1]}`,
      '--',
    );
    if (movedBy === 'update by push') outcome = startWatch(repository, line, event, run);
  }
  return outcome;
}

function results(event: HookEvent, { state, session }: Run): string | undefined {
  const ended = readWatches(state).filter((watch) => watch.status !== 'pending' && watch.session === event.sessionId);
  const untold = event.agent ? [] : ended.filter(({ id }) => session.child('told').claim(safeName(id)));
  const report = (watch: Watch): string =>
    `Hookwright push-watch: ${describeWatch(watch)}${watch.status !== 'passed' && watch.output ? ` Its status command said:\n${watch.output}` : ''}`;
  return untold.map(report).join('\n\n') || undefined;
}

export const handle: Handler<PushWatchOptions> = async (event, run) => {
  const repository = pushedRepository(event, run);
  const outcome = repository && (await aroundPush(repository, event, run));
  const context = results(event, run);
  return context ? { log: { decision: 'context', rule: 'ci-result' }, ...outcome, context } : outcome;
};
