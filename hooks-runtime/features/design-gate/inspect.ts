import { checkoutOf } from '../../../base/checkout';
import type { Inspector } from '../../feature';
import { gateInspector } from '../../evidence/state-items';
import { designOf } from './design';
import type { DesignGateOptions } from './feature';

export const inspect: Inspector<DesignGateOptions> = {
  ...gateInspector('design-gate'),
  project: ({ places, options }) => {
    const checkout = checkoutOf(places.project);
    if (!checkout) return [];
    const { file, path, objection } = designOf(places, checkout, options);
    return [
      {
        label: 'Design',
        description: objection?.reason ?? path,
        tooltip: objection?.next,
        icon: 'book',
        tone: objection ? 'warning' : 'ok',
        open: objection?.rule === 'design-missing' ? undefined : { file },
        actions: [
          { title: 'Bind Design Document', command: 'hookwright.bindDesign', argument: { project: places.project } },
        ],
      },
    ];
  },
};
