import type { Rule } from '../rule';
import { asyncGuard } from './async-guard';
import { asyncTwin } from './async-twin';
import { blanketApproval } from './blanket-approval';
import { competingRewrites } from './competing-rewrites';
import { contextTooLong } from './context-too-long';
import { deadUrl } from './dead-url';
import { duplicateHook } from './duplicate-hook';
import { eventCannotBlock } from './event-cannot-block';
import { exit1DoesNotBlock } from './exit-1-does-not-block';
import { failureRefuses } from './failure-refuses';
import { headerVariable } from './header-variable';
import { invalidAnswer } from './invalid-answer';
import { lostExitCode } from './lost-exit-code';
import { missingResult } from './missing-result';
import { outlastsTimeout } from './outlasts-timeout';
import { reasonOnStdout } from './reason-on-stdout';
import { scriptNeedsNewerHost } from './script-needs-newer-host';
import { startsAgentAgain } from './starts-agent-again';
import { stopLoop } from './stop-loop';
import { timeoutInMilliseconds } from './timeout-in-milliseconds';
import { timeoutInSeconds } from './timeout-in-seconds';
import { unescapedJson } from './unescaped-json';
import { unseenMessage } from './unseen-message';

export const intentRules: readonly Rule[] = [
  exit1DoesNotBlock,
  asyncGuard,
  lostExitCode,
  failureRefuses,
  eventCannotBlock,
  invalidAnswer,
  unescapedJson,
  contextTooLong,
  competingRewrites,
  blanketApproval,
  missingResult,
  startsAgentAgain,
  outlastsTimeout,
  scriptNeedsNewerHost,
  reasonOnStdout,
  unseenMessage,
  stopLoop,
  timeoutInMilliseconds,
  timeoutInSeconds,
  duplicateHook,
  asyncTwin,
  headerVariable,
  deadUrl,
];
