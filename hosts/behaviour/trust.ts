// For a host that runs a hook only after the user has reviewed it there.
import type { Places } from '../../contract/places';

export interface TrustState {
  status: 'trusted' | 'untrusted' | 'modified' | 'disabled' | 'unlisted';
  /** Two or three words, for a tree row. */
  label: string;
  /** What it means and what to do, in sentences. */
  advice: string;
}

/** What the host itself says of each of its hooks in a folder. */
export type TrustOf = (hook: {
  event: string;
  path: readonly (string | number)[];
  source: { file: string };
}) => TrustState;

export interface Trust {
  /** What the user must do before the host runs a new hook, as a sentence. */
  step: string;
  /** Where in the host hooks are reviewed, and switched on and off. */
  screen: string;
  /** Asks the host's program, and runs no hook and changes no trust. */
  ask(program: string, places: Places, env: NodeJS.ProcessEnv): Promise<TrustOf>;
}
