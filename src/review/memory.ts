// What the user has reviewed and been told about in one project, by content.
import { createHash } from 'node:crypto';
import * as z from 'zod/mini';
import type { Subject } from './subjects';

const MAX_DIGESTS = 5000;

const memorySchema = (): z.ZodMiniType<Memory> =>
  z.object({
    version: z.literal(1),
    reviewed: z.array(z.string()),
    told: z.array(z.string()),
    files: z.record(
      z.string(),
      z.object({ holdsHooks: z.boolean(), baseline: z.string(), last: z.string(), pulled: z.boolean() }),
    ),
  });

interface Remembered {
  holdsHooks: boolean;
  /** The text that a diff starts from: as reviewed, or else as first seen. */
  baseline: string;
  /** The digest at the last look. */
  last: string;
  /** Someone else's change waits for review. */
  pulled: boolean;
}

export interface Memory {
  version: 1;
  reviewed: string[];
  told: string[];
  files: Record<string, Remembered>;
}

export type Origin = 'editor' | 'outside' | 'pull';

export function parseMemory(record: unknown): Memory | undefined {
  return memorySchema().safeParse(record).data;
}

export const digestOf = ({ file, text, note, stamp }: Subject): string =>
  createHash('sha256')
    .update(JSON.stringify([file, text, note, stamp]))
    .digest('hex');

const including = (digests: readonly string[], more: readonly string[]): string[] =>
  [...new Set([...digests, ...more])].slice(-MAX_DIGESTS);

const asSeen = (subject: Subject): Remembered => ({
  holdsHooks: subject.kind === 'hooks',
  baseline: subject.text,
  last: digestOf(subject),
  pulled: false,
});

export function firstMemory(subjects: readonly Subject[]): Memory {
  return {
    version: 1,
    reviewed: [],
    told: [],
    files: Object.fromEntries(subjects.map((each) => [each.file, asSeen(each)])),
  };
}

/** Adds the files that have lost their last hook, since losing a guard is a change too. */
export function withEmptied(subjects: readonly Subject[], memory: Memory | undefined): Subject[] {
  const emptied = Object.entries(memory?.files ?? {}).filter(
    ([file, { holdsHooks, baseline }]) => holdsHooks && baseline !== '' && !subjects.some((each) => each.file === file),
  );
  return [...subjects, ...emptied.map(([file]): Subject => ({ file, kind: 'hooks', text: '' }))];
}

export function markReviewed(memory: Memory, subjects: readonly Subject[]): Memory {
  return {
    ...memory,
    reviewed: including(memory.reviewed, subjects.map(digestOf)),
    files: firstMemory(subjects).files,
  };
}

/** Takes in the files as they are now. `news` are the pulled changes that the user has not heard of. */
export function observe(
  memory: Memory,
  subjects: readonly Subject[],
  originOf: (file: string) => Origin,
): { memory: Memory; news: Subject[] } {
  const changed = subjects.filter((subject) => memory.files[subject.file]?.last !== digestOf(subject));
  const origins = new Map(changed.map(({ file }) => [file, originOf(file)]));
  // An old script comes into view when a hook starts to name it. It is news only if that hook is.
  const namedByUser = changed.some(
    ({ file, kind }) => (kind === 'hooks' || memory.files[file]) && origins.get(file) !== 'pull',
  );
  const files = { ...memory.files };
  const [accepted, news]: [Subject[], Subject[]] = [[], []];
  for (const subject of changed) {
    const [earlier, digest, origin] = [memory.files[subject.file], digestOf(subject), origins.get(subject.file)];
    const pulled = origin === 'pull' && (earlier !== undefined || subject.kind === 'hooks' || !namedByUser);
    // An edit of the user's must not vouch for the rest of a file that they have not reviewed.
    const isOwn = origin === 'editor' && !earlier?.pulled;
    if (isOwn && (!earlier || memory.reviewed.includes(earlier.last))) accepted.push(subject);
    if (isOwn || memory.reviewed.includes(digest)) files[subject.file] = asSeen(subject);
    else {
      files[subject.file] = {
        ...asSeen(subject),
        baseline: earlier?.baseline ?? '',
        pulled: pulled || earlier?.pulled === true,
      };
      if (pulled && !memory.told.includes(digest)) news.push(subject);
    }
  }
  const [reviewed, told] = [
    including(memory.reviewed, accepted.map(digestOf)),
    including(memory.told, news.map(digestOf)),
  ];
  return { memory: changed.length > 0 ? { version: 1, reviewed, told, files } : memory, news };
}
