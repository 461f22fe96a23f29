import { HOST_IDS, placesOf, type HostId, type Places } from '../../contract/places';
import type { Invocation, Option } from './command';

/** `--host` for a command that covers every host in use, unless one is named. */
export const hostFilter = (help: string): Option => ({ type: 'string', choices: [...HOST_IDS, 'all'], help });

export const namedHost = ({ text }: Invocation, option = 'host'): HostId | undefined =>
  HOST_IDS.find((id) => id === text(option));

export const placesAsked = (invocation: Invocation): Places => ({
  ...placesOf(invocation.cwd, invocation.env),
  askedHost: namedHost(invocation),
});
