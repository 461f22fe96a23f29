import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { Profile } from '../../test/support/editor/profile';
import type { Scratch } from '../../test/support/scratch';

/** The scratch editor's profile, with a small extension that opens the views, the diagram and Problems at start. */
export function stagedProfile(scratch: Scratch): Profile {
  const profile = new Profile(scratch);
  cpSync(join(__dirname, 'stage'), join(profile.extensions, 'hookwright-demo.stage-1.0.0'), { recursive: true });
  return profile;
}
