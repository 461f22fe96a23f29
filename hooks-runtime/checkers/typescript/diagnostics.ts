import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Diagnostic } from '../checker';
import { kindOf, type Kinds } from '../tools/kinds';

const KINDS: Kinds = {
  unused: /^TS(6133|6138|619[2689]|2578) /,
  unresolved:
    /^TS(1192|2304|2305|2306|2307|2314|2339|2353|2420|2459|2460|2503|2515|255[12458]|2561|2614|2654|269[34]|2724|2739|274[019]|7006|7016|7031|18004) |is missing|does not exist in/,
  duplicate: /^TS(1117|2300|2308|2323|239[35]|2403|2440|2451|2484|2528|2567|2687|2717|2783|286[56]|17001) /,
  type: /^TS(2322|2345|236[2357]|253[12]|2769|1804[678]) /,
  syntax: /^TS(10(0[2-5]|1[01]|68)|11(09|10|2[678]|3[1-8]|46|6[01])|1434|1700[28]) /,
};

/** Only vue-tsc, svelte-check and their like can resolve such an import. One of a file that isn't there is still wrong. */
function isAboutComponent(code: number, message: string, file: string): boolean {
  const specifier = /['"]([^'"]+\.(?:vue|svelte|astro))['"]/.exec(message)?.[1];
  if (!specifier || ![2305, 2307, 2614, 2882].includes(code)) return false;
  return !specifier.startsWith('.') || existsSync(resolve(dirname(file), specifier));
}

/** An error of any version of TypeScript as ours. */
export function convertError(
  file: string,
  range: Diagnostic['range'],
  code: number,
  message: string,
): Diagnostic | undefined {
  if (isAboutComponent(code, message, file)) return undefined;
  return { range, severity: 'error', rule: `TS${code}`, message, kind: kindOf(KINDS, `TS${code} ${message}`) };
}
