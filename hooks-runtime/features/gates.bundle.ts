// The features that read git or the shell, in one bundle that only their events load.
export * as auditors from './auditors/handler';
export * as commitGate from './commit-gate/handler';
export * as designGate from './design-gate/handler';
export * as prPreflight from './pr-preflight/handler';
export * as privacy from './privacy/handler';
export * as pushWatch from './push-watch/handler';
export * as stopGate from './stop-gate/handler';
