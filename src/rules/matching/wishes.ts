import { conditionFault } from '../../../hosts/matchers/condition-faults';
import { asWildcard, isPlainPattern, looksLikeRegex } from '../../../hosts/matchers/condition-patterns';
import type { HookEntry } from '../../manifests/manifest';

/** One of the things that a matcher or an `if` was meant to select. A bare name has no condition. */
interface Wish {
  tool: string;
  condition?: string;
  safe: boolean;
}

/** An `if` holds one rule, so `Bash(rm *|sudo *)` needs two. Undefined where one has no equal as a rule. */
export function wishesIn(branch: string, { source, event }: HookEntry): (Wish | undefined)[] {
  const [, tool, patterns] = /^(\w+)(?:\(([^()]*)\))?$/.exec(branch.trim()) ?? [];
  if (!tool) return [undefined];
  if (patterns === undefined) return [{ tool, safe: true }];
  return patterns.split('|').map((written) => {
    // A matcher is a regex, so its author may have written one between the brackets too.
    const pattern = (looksLikeRegex(tool, written) ? asWildcard(written) : written)?.trim();
    const condition = `${tool}(${pattern})`;
    if (!pattern || conditionFault(source.host, event, tool, condition)) return undefined;
    return { tool, condition, safe: isPlainPattern(tool, pattern) && pattern === written.replace(/(?<= )\.\*$/, '*') };
  });
}
