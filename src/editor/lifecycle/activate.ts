import * as vscode from 'vscode';
import { lifecycleView, type LifecycleQuery, type LifecycleView } from '../../activity/views/lifecycle';
import { ActivityPage } from '../activity/activity-page';
import type { CommandTable } from '../contributions';
import { HostTrust } from '../projects/host-trust';
import type { Services } from '../services';
import { HookHealth } from '../validation/hook-health';
import type { contributions } from './contributions';

export function activateLifecycle(services: Services): CommandTable<typeof contributions> {
  const [health, trust] = [services.get(HookHealth), services.get(HostTrust)];
  const page = services.own(
    new ActivityPage<LifecycleQuery, LifecycleView>(services, {
      name: 'lifecycle',
      title: 'Hook Lifecycle',
      view: (query, sources, project) =>
        lifecycleView(query, sources, (hook) => ({
          findings: health.of(project).get(hook.id) ?? [],
          trust: trust.stateOf(project, hook),
        })),
      sessionsIn: (_query, { session }) => (session ? [session] : []),
    }),
  );
  for (const source of [health, trust]) services.own(source.onDidChange(() => page.update()));
  return {
    'hookwright.showLifecycle': (target?: { project?: string }) =>
      page.show(target?.project, vscode.window.activeTextEditor ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active),
  };
}
