import { resolve } from 'node:path';
import { isInside } from '../../../base/paths';
import type { FromPage, Review } from '../../review/messages';
import type { CommandTable } from '../contributions';
import type { HookArgument } from '../projects/hook-argument';
import { openAt } from '../open-at';
import { Projects } from '../projects/projects';
import type { Services } from '../services';
import { WebviewPage } from '../webview/page';
import type { contributions } from './contributions';
import { Reviews } from './reviews';

export function activateReview(services: Services): CommandTable<typeof contributions> {
  const [projects, reviews] = [services.get(Projects), services.get(Reviews)];
  let chosen = '';
  const receive = async (message: FromPage): Promise<void> => {
    const project = projects.at(chosen) ?? projects.all[0];
    if (!project) return;
    if (message.type === 'ready') return page.post(reviews.review(project));
    if (message.type === 'accept') return reviews.accept(project, message.fingerprint);
    const file = resolve(project.path, message.path);
    if (isInside(project.path, file)) await openAt(file, message.line);
  };
  const page = services.own(
    new WebviewPage<Review, FromPage>(services, { name: 'review', title: 'Review Hooks', onMessage: receive }),
  );
  const update = (): unknown => page.visible && services.attempt(() => receive({ type: 'ready' }));
  services.own(reviews.onDidChange(update));

  return {
    'hookwright.reviewHooks': async (argument: HookArgument) => {
      chosen = (await projects.pick(argument?.project)).path;
      page.show();
      await update();
    },
  };
}
