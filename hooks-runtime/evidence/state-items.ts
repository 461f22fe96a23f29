// Rows of the State view that several gates share.
import { knownTrees, type Evidence } from '../../contract/evidence';
import type { Inspector, StateItem } from '../feature';
import { activeOverride, refusalsOf } from '../../contract/gates';
import type { StateStore } from '../../contract/state-store';
import { formatClock } from '../../contract/turns';

const STATUS_WORDS = {
  pass: 'passed',
  fail: 'failed',
  interrupted: 'interrupted',
  incomplete: 'incomplete',
  unknown: 'outcome unknown',
};
const STATUS_ICONS = {
  pass: 'pass',
  fail: 'error',
  interrupted: 'debug-stop',
  incomplete: 'warning',
  unknown: 'question',
};
const SHOWN = 10;

/** A heading with the latest result, over the latest few. */
export function evidenceItems(label: string, evidence: Evidence[], state: StateStore): StateItem[] {
  const trees = knownTrees(state);
  const children = evidence
    .slice(0, SHOWN)
    .map(({ name, status, root, branch, tree, at, note, findings = [], advisories = [] }): StateItem => {
      const fresh = trees[root] === tree;
      return {
        label: name,
        description: `${STATUS_WORDS[status]} · ${fresh ? 'fresh' : 'stale'}`,
        tooltip: [
          `${new Date(at).toLocaleDateString()} ${formatClock(at)}, on ${branch}, tree ${tree.slice(0, 10)}`,
          fresh ? 'The files are as they were then.' : 'Files have changed since.',
          note,
        ]
          .filter(Boolean)
          .join('\n'),
        icon: fresh ? STATUS_ICONS[status] : 'history',
        tone: !fresh ? 'stale' : status === 'pass' ? 'ok' : status === 'fail' ? 'error' : 'warning',
        children: [
          ...findings.map((text) => ({ label: text, icon: 'error' })),
          ...advisories.map((text) => ({ label: text, icon: 'info' })),
        ],
      };
    });
  const [latest] = children;
  return latest ? [{ label, description: latest.description, icon: 'beaker', tone: latest.tone, children }] : [];
}

/** Shows whether a gate is holding the agent back, and offers the override. */
export function gateInspector<Own>(id: string): Required<Pick<Inspector<Own>, 'session'>> {
  return {
    session: ({ session, places }) => {
      const override = activeOverride(session);
      if (override !== undefined)
        return [{ label: id, description: `overridden: ${override}`, icon: 'unlock', tone: 'warning' }];
      const reason = refusalsOf(session, id).at(-1);
      const argument = { project: places.project, session: session.name };
      const actions = [{ title: 'Override', command: 'hookwright.overrideGates', argument }];
      return reason
        ? [{ label: id, description: `waiting: ${reason}`, tooltip: reason, icon: 'lock', tone: 'warning', actions }]
        : [];
    },
  };
}
