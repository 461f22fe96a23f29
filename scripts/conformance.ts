// Runs the modules in conformance/, or those named. Each holds what Hookwright predicts against what a real host does.
import { built } from '../test/support/built';
import { selectedModules } from './support/modules';
import { runScript } from './support/script';
import { setUp } from './support/set-up';

export interface Comparison {
  name: string;
  cases: number;
  /** For each case that differs: which it is, what was predicted and what the host did. */
  disagreements: string[];
}

/** What each module in conformance/ exports as `conformance`. */
export type Conformance = () => Promise<Comparison[]>;

runScript(async () => {
  const modules = selectedModules<{ conformance: Conformance }>('conformance');
  setUp(['hosts']);
  built();
  let agreed = true;
  for (const { load } of modules) {
    for (const { name, cases, disagreements } of await load().conformance()) {
      console.log(`${name}: ${cases - disagreements.length} of ${cases} agree`);
      for (const disagreement of disagreements) console.log(`  ${disagreement}`);
      agreed &&= cases > 0 && disagreements.length === 0;
    }
  }
  return agreed;
});
