// Which design document a branch is bound to. Each worktree keeps its own bindings.
import { createHash } from 'node:crypto';
import { relative } from 'node:path';
import * as z from 'zod/mini';
import { branchOf, checkoutOf, type Checkout } from '../base/checkout';
import { UserError } from '../base/errors';
import { isInside } from '../base/paths';
import type { Places } from './places';
import { safeName, StateStore } from './state-store';
import { MEGABYTE, readText } from '../base/text-file';

interface Binding {
  branch: string;
  /** From the checkout's root, or absolute when outside it. */
  path: string;
  sha256: string;
  approvedAt: number;
}

const store = (places: Places, { root }: Checkout): StateStore =>
  StateStore.of({ ...places, project: root }, true).child('designs');
const fileName = (checkout: Checkout): string => `${safeName(branchOf(checkout))}.json`;

export const readDesign = (file: string): string | undefined => readText(file, MEGABYTE)?.replaceAll('\r\n', '\n');
export const designHash = (text: string): string => createHash('sha256').update(text).digest('hex');

export function readBinding(places: Places, checkout: Checkout): Binding | undefined {
  const shape = { branch: z.string(), path: z.string(), sha256: z.string(), approvedAt: z.number() };
  return store(places, checkout).read(fileName(checkout), z.object(shape));
}

function requireCheckout({ project }: Places): Checkout {
  const checkout = checkoutOf(project);
  if (!checkout) throw new UserError(`${project} is not in a git repository, so it has no branch to bind a design to.`);
  return checkout;
}

/** Binding a document also approves it as it now reads. */
export function bindDesign(places: Places, file: string): Binding {
  const checkout = requireCheckout(places);
  const text = readDesign(file);
  if (!text?.trim())
    throw new UserError(`${file} is ${text === undefined ? 'missing' : 'empty'}. Write the design first.`);
  const path = isInside(checkout.root, file) ? relative(checkout.root, file).replaceAll('\\', '/') : file;
  const binding = { branch: branchOf(checkout), path, sha256: designHash(text), approvedAt: Date.now() };
  store(places, checkout).write(fileName(checkout), binding);
  return binding;
}

export function unbindDesign(places: Places): void {
  const checkout = requireCheckout(places);
  store(places, checkout).remove(fileName(checkout));
}
