// A thread of its own beats, so that a service that is only slow, as on a busy machine, is not taken for frozen.
import { Worker } from 'node:worker_threads';

const BEAT_MS = 500;
const STUCK_MS = 30_000;

const BEATER = `
const { parentPort, workerData: file } = require('node:worker_threads');
let missed = 0;
parentPort.on('message', () => (missed = 0));
setInterval(() => {
  if (++missed < ${STUCK_MS / BEAT_MS}) require('node:fs').utimes(file, new Date(), new Date(), () => {});
}, ${BEAT_MS});`;

/** Keeps a file's time current, until this process is stopped or its main thread has long been stuck. */
export function startHeartbeat(file: string): void {
  const beater = new Worker(BEATER, { eval: true, workerData: file });
  setInterval(() => beater.postMessage('', []), BEAT_MS);
}
