import * as vscode from 'vscode';
import { errorMessage, UserError } from '../../../base/errors';
import { DEFAULT_HOST } from '../../../contract/places';
import { hookName } from '../../manifests/hook-name';
import { counted } from '../../wording';
import { DURATION_FORMAT, parseDuration } from '../../pause/duration';
import { describeEnd, isPaused } from '../../manifests/pause-marker';
import { pauseNotes, resumeNotes } from '../../pause/notes';
import { refuseIgnoredPause } from '../../pause/older-hosts';
import { planPauseAll, switchesOff } from '../../pause/pause-all';
import { canPause, planPause } from '../../pause/pause-hooks';
import { nextEnd, pausesIn, planResume } from '../../pause/pauses';
import { planAndApply } from '../../manifests/edit/file-change';
import { loadInventory } from '../../manifests/inventory';
import { standardSource } from '../../manifests/sources/standard';
import { touchesUnsavedFile } from '../apply-changes';
import { Projects, type Project } from '../projects/projects';
import { askText, pick } from '../prompts';
import type { Services } from '../services';
import { chooseHook, type HookArgument } from '../projects/hook-argument';
import { HookEditor } from '../projects/hook-editor';

/** Timers stand still while a computer sleeps, so the clock is read at least this often. */
const LONGEST_WAIT_MS = 30_000;
const RETRY_MS = 5000;

async function askEnd(title: string): Promise<number | undefined> {
  const [untilResumed, other] = ['Until resumed', 'Another time…'];
  const choices = [untilResumed, '15 minutes', '1 hour', '4 hours', '1 day', other];
  const prompt = `Enter ${DURATION_FORMAT}.`;
  const { label } = await pick(
    title,
    'For how long?',
    choices.map((choice) => ({ label: choice })),
  );
  const answer =
    label === other ? await askText(title, prompt, '', (text) => (parseDuration(text) ? undefined : prompt)) : label;
  const duration = parseDuration(answer);
  return duration && Date.now() + duration;
}

export async function pauseHook(services: Services, argument: HookArgument): Promise<void> {
  const { project, hook } = await chooseHook(services, argument, 'pause', canPause);
  await project.askHosts();
  const { inventory } = project;
  refuseIgnoredPause(inventory, [hook]);
  const until = await askEnd(`Pause ${hookName(hook)}`);
  await services.get(HookEditor).apply(
    `Paused ${hookName(hook)} ${describeEnd(until)}.`,
    () => planPause([hook], until),
    (plan) => pauseNotes(inventory, { plan, hooks: [hook], until }, process.env),
  );
}

export async function resumeHook(services: Services, argument: HookArgument): Promise<void> {
  const { project, hook } = await chooseHook(
    services,
    argument,
    'resume',
    (other) => canPause(other) && isPaused(other),
  );
  await services.get(HookEditor).apply(
    `Resumed ${hookName(hook)}.`,
    () => planResume({ hooks: [hook], switches: [] }),
    () => resumeNotes(project.inventory),
  );
}

export async function pauseAll(services: Services, argument: HookArgument): Promise<void> {
  const { inventory, folder, places } = await services.get(Projects).pick(argument?.project);
  const until = await askEnd(`Pause all hooks in ${folder.name}`);
  await services.get(HookEditor).apply(
    `Paused all hooks in ${folder.name} ${describeEnd(until)}.`,
    () => planPauseAll(standardSource(places, DEFAULT_HOST, 'local'), until),
    (plan) => pauseNotes(inventory, { plan, hooks: [], until }, process.env),
  );
}

/** Ends every pause, of single hooks and of all. A switch that someone else has set goes only if the user agrees. */
export async function resumeAll(services: Services, argument: HookArgument): Promise<void> {
  const project = await services.get(Projects).pick(argument?.project);
  const { inventory, folder } = project;
  const [{ hooks }, switches] = [pausesIn(inventory), switchesOff(inventory)];
  if (switches.length + hooks.length === 0) throw new UserError(`Nothing is paused in ${folder.name}.`);
  const warnings = switches
    .filter(({ ours }) => !ours)
    .map(({ source, setting }) => `This removes "${setting}" from ${source.file}, where Hookwright did not put it.`);
  const summary = [
    switches.length > 0 && 'Ended the pause of all hooks.',
    hooks.length > 0 && `Resumed ${counted(hooks.length, 'paused hook')}.`,
  ];
  await services.get(HookEditor).apply(
    summary.filter(Boolean).join(' '),
    () => ({ ...planResume({ hooks, switches }), warnings }),
    () => resumeNotes(project.inventory),
  );
}

/** Ends a project's pauses when their time is up, also those that ran out while the editor was closed. */
export class PauseTimer implements vscode.Disposable {
  private readonly listener: vscode.Disposable;
  private timer: NodeJS.Timeout | undefined;
  private lastFailure: string | undefined;

  constructor(
    private readonly services: Services,
    private readonly project: Project,
  ) {
    this.listener = services.get(Projects).onDidChange(() => this.checkIn(0));
    this.checkIn(0);
  }

  dispose(): void {
    this.listener.dispose();
    clearTimeout(this.timer);
  }

  private checkIn(milliseconds: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.check(), Math.min(milliseconds, LONGEST_WAIT_MS));
  }

  private async check(): Promise<void> {
    const wait = nextEnd(pausesIn(this.project.inventory)) - Date.now();
    if (wait === Infinity) return;
    this.checkIn(wait > 0 ? wait : RETRY_MS);
    if (wait > 0) return;
    // Read afresh: another window may have ended the pause already.
    const plan = (): ReturnType<typeof planResume> =>
      planResume(pausesIn(loadInventory(this.project.places), Date.now()));
    try {
      if (touchesUnsavedFile(plan().changes)) return;
      const { changes } = await planAndApply(plan);
      for (const { file } of changes) this.services.log.info(`A pause in ${file} has ended`);
      if (changes.length > 0) this.project.refresh();
    } catch (error) {
      if (this.lastFailure !== errorMessage(error))
        this.services.log.warn(`A pause cannot end: ${errorMessage(error)}`);
      this.lastFailure = errorMessage(error);
    }
  }
}
