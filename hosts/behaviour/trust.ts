// For a host that runs a hook only after the user has reviewed it there.
import type { Places } from '../../contract/places';
import type { Manifest, Source } from '../files/manifest';

export interface TrustState {
  /** `unconfirmed`: it may be trusted, but only the host can tell. */
  status: 'trusted' | 'unconfirmed' | 'untrusted' | 'modified' | 'disabled' | 'unlisted';
  /** Two or three words, for a tree row. */
  label: string;
  /** What it means and what to do, in sentences. */
  advice: string;
}

export const isSkipped = ({ status }: TrustState): boolean => status !== 'trusted' && status !== 'unconfirmed';

/** What the host itself says of each of its hooks in a folder. */
export type TrustOf = (hook: {
  event: string;
  path: readonly (string | number)[];
  source: Pick<Source, 'file' | 'scope'>;
}) => TrustState;

export interface Trust {
  /** What the user must do before the host runs a new hook, as a sentence. */
  step: string;
  /** Where in the host hooks are reviewed, and switched on and off. */
  screen: string;
  /** Asks the host's program, and runs no hook and changes no trust. */
  ask(program: string, places: Places, env: NodeJS.ProcessEnv): Promise<TrustOf>;
  /** What the host's files show by themselves, for when its program cannot be asked. */
  read(manifests: readonly Manifest[]): TrustOf;
}
