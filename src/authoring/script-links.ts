import type { Places } from '../../contract/places';
import type { Manifest } from '../manifests/manifest';
import type { Range } from '../../base/syntax/tree';
import { Disk } from '../rules/engine/disk';
import { subjectOf } from '../rules/reading/subject';
import { filesOf } from '../rules/reading/targets';

interface ScriptLink {
  range: Range;
  file: string;
}

/** Each place where a hook names a script that exists. */
export function scriptLinksIn(manifest: Manifest, places: Places): ScriptLink[] {
  const context = { manifest, manifests: [manifest], places, env: {}, disk: new Disk() };
  const links = manifest.hooks.flatMap((hook): ScriptLink[] => {
    if (hook.type === 'module') return filesOf(hook, places).map((file) => ({ range: hook.range, file }));
    const subject = subjectOf(hook, context);
    return subject?.targets.flatMap(({ file, word }) => (file ? [{ range: subject.rangeOf(word), file }] : [])) ?? [];
  });
  return links.filter(({ file }) => context.disk.script(file) !== undefined);
}
