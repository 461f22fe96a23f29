import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { HostId } from '../../contract/places';
import { FIXTURES } from './paths';
import type { Scratch } from './scratch';

/** Every payload from `payload()` belongs to this session, unless overridden. */
export const SESSION_ID = '11111111-2222-4333-8444-555555555555';

export const readFixture = (path: string): string => readFileSync(join(FIXTURES, path), 'utf8');
export const jsonFixture = (path: string) => JSON.parse(readFixture(path));

export function payloadNames(host: HostId): string[] {
  return readdirSync(join(FIXTURES, 'payloads', host))
    .filter((file) => file.endsWith('.json'))
    .map((file) => basename(file, '.json'));
}

/** A payload captured from the real host, such as `claude/PreToolUse.Bash`, moved into a scratch project. */
export function payload(scratch: Scratch, name: `${HostId}/${string}`, overrides: object = {}) {
  const relocate = (_key: string, value: unknown) =>
    typeof value === 'string'
      ? value.replace(/\/home\/user(\/project)?/g, (_all, project) => (project ? scratch.project : scratch.home))
      : value;
  return { ...JSON.parse(readFixture(`payloads/${name}.json`), relocate), session_id: SESSION_ID, ...overrides };
}
