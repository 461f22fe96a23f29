import { bindDesign, unbindDesign } from '../../../contract/designs';
import { placesOf } from '../../../contract/places';
import { printable } from '../../wording';
import { UsageError, type Command } from '../command';
import { absolutePath } from '../../../base/paths';

export const designCommand: Command = {
  name: 'design',
  summary: 'Bind a design document to the current branch, and approve it as it now reads',
  positionals: '[FILE]',
  options: { unbind: { type: 'boolean', help: "Remove the branch's binding" } },
  run: ({ cwd, env, flag, positionals }) => {
    const places = placesOf(cwd, env);
    const [file] = positionals;
    if (positionals.length !== (flag('unbind') ? 0 : 1))
      throw new UsageError('Name one Markdown file, or pass --unbind.');
    if (file === undefined) {
      unbindDesign(places);
      return { exitCode: 0, text: 'No design is bound to this branch now.', json: { design: null } };
    }
    const design = bindDesign(places, absolutePath(cwd, file));
    return { exitCode: 0, text: printable(`Bound ${design.path} to ${design.branch}.`), json: { design } };
  },
};
