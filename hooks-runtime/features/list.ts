import type { Feature } from '../feature';
import { auditors } from './auditors/feature';
import { checks } from './checks/feature';
import { commitGate } from './commit-gate/feature';
import { compactOutput } from './compact-output/feature';
import { configAudit } from './config-audit/feature';
import { context } from './context/feature';
import { delegation } from './delegation/feature';
import { designGate } from './design-gate/feature';
import { format } from './format/feature';
import { guard } from './guard/feature';
import { notify } from './notify/feature';
import { prPreflight } from './pr-preflight/feature';
import { privacy } from './privacy/feature';
import { pushWatch } from './push-watch/feature';
import { receipts } from './receipts/feature';
import { resume } from './resume/feature';
import { stopGate } from './stop-gate/feature';
import { trace } from './trace/feature';
import { turns } from './turns/feature';

/**
 * Features run in this order. `format` comes before `checks`, so that checkers see the final text. `turns` writes
 * its files while `checks` waits for the service. `notify` is last, so that it knows whether the agent is sent back.
 */
export const features: readonly Feature[] = [
  trace,
  guard,
  format,
  checks,
  turns,
  receipts,
  context,
  configAudit,
  compactOutput,
  delegation,
  designGate,
  commitGate,
  stopGate,
  auditors,
  privacy,
  prPreflight,
  pushWatch,
  resume,
  notify,
];
