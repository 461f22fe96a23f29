// A path here is a list of names inside the state folder. No link on it is ever followed.
import type { Places } from '../../contract/places';
import { StateStore } from '../../contract/state-store';

const storeAt = (places: Places, path: readonly string[]): StateStore =>
  path.reduce((store, name) => store.child(name), StateStore.of(places));

/** The file at a path, or the files of the folder there. */
export function stateFiles(places: Places, path: readonly string[]): { label: string; file: string }[] {
  const filesOf = (store: StateStore, names: readonly string[]): { label: string; file: string }[] =>
    names.filter((name) => store.stat(name)?.isFile()).map((name) => ({ label: name, file: store.path(name) }));
  const folder = storeAt(places, path);
  return [...filesOf(storeAt(places, path.slice(0, -1)), path.slice(-1)), ...filesOf(folder, folder.names())];
}

export function resetState(places: Places, path: readonly string[]): void {
  storeAt(places, path.slice(0, -1)).remove(...path.slice(-1));
}
