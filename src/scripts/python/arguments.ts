// argparse, on the arguments that the hook's command really gives.
import type { Functions } from '../code/library';
import type { Process } from '../process';
import { known, library, NOTHING, object, stringOf, unknown, type ObjectValue, type Value } from '../values';

interface Argument {
  /** Empty for one that is given by its position. */
  flags: string[];
  name: string;
  /** What a flag that takes no value stands for. */
  constant: Value | undefined;
  isList: boolean;
}

/** The parsers of one script share their arguments: with subcommands, more is accepted than should be. */
export function argumentParser({ args }: Process): Functions {
  const declared: Argument[] = [];
  const defaults = object();
  const bySubcommand = new Map<string, ReadonlyMap<string, Value>>();

  const parse = (): ObjectValue => {
    const options = object([], unknown());
    const positional = declared.filter(({ flags }) => flags.length === 0);
    const words = args.slice(1);
    for (const [name, member] of defaults.members) options.members.set(name, member);
    for (let word; (word = words.shift());) {
      const [flag = '', attached] = stringOf(word)?.split(/=(.*)/s) ?? [];
      const argument = flag.startsWith('-') ? declared.find(({ flags }) => flags.includes(flag)) : positional.shift();
      if (!argument) continue;
      const taken =
        argument.flags.length === 0 ? word : (argument.constant ?? (attached ? known(attached) : words.shift()));
      options.members.set(argument.name, { value: argument.isList ? unknown() : (taken ?? unknown()) });
      for (const [name, value] of bySubcommand.get(flag) ?? []) options.members.set(name, { value });
    }
    return options;
  };

  return {
    'argparse.ArgumentParser parser.add_mutually_exclusive_group parser.add_argument_group': () => library('parser'),
    'parser.add_parser': ([name = unknown()]) => library('parser', name),
    'parser.add_argument parser.add_subparsers'(given, { named }) {
      const names = given.map((each) => stringOf(each) ?? '');
      const flags = names.filter((each) => each.startsWith('-'));
      const longest = flags.find((flag) => flag.startsWith('--')) ?? names[0] ?? '';
      const name = stringOf(named.get('dest')) ?? longest.replace(/^-+/, '').replaceAll('-', '_');
      const action = stringOf(named.get('action')) ?? '';
      const constant = /^(store_|count)/.test(action)
        ? (named.get('const') ?? known(action !== 'store_false'))
        : undefined;
      declared.push({
        flags,
        name,
        constant,
        isList: action === 'append' || /[*+]/.test(stringOf(named.get('nargs')) ?? ''),
      });
      defaults.members.set(name, {
        value: named.get('default') ?? (action === 'store_false' ? known(true) : known(null)),
      });
      return library('parser');
    },
    'parser.set_defaults'(_, { named }, [subcommand]) {
      if (subcommand) bySubcommand.set(stringOf(subcommand) ?? '', named);
      else for (const [name, value] of named) defaults.members.set(name, { value });
      return NOTHING;
    },
    'parser.parse_args': parse,
    'parser.parse_known_args': () => ({ kind: 'list', items: [parse(), unknown()] }),
  };
}
