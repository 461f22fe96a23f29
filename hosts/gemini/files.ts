import { basename, dirname, extname, join } from 'node:path';
import type { Places } from '../../contract/places';
import type { HostFiles } from '../files/files';
import { managedFolder } from '../files/managed';
import type { Scope, Source } from '../files/manifest';
import { standardHooksOf } from '../files/plugins';
import { authoredSource, DESCRIPTOR, extensionSource, findExtensions, isExtension } from './extensions';
import { geminiGate, isDistrusted } from './gate';
import { geminiLayouts } from './layouts';
import { geminiHome, registration } from './registration';

const systemFolder = (places: Places): string =>
  managedFolder(places, 'gemini', {
    linux: '/etc/gemini-cli',
    darwin: '/Library/Application Support/GeminiCli',
    win32: 'C:\\ProgramData\\gemini-cli',
  });

const settingsAt = (scope: Scope, file: string): Source => ({ host: 'gemini', scope, kind: 'gemini-settings', file });

/** Weakest first. */
const settingsOf = (places: Places): Source[] => [
  settingsAt('managed', join(systemFolder(places), 'system-defaults.json')),
  settingsAt('user', registration.file(places, 'user')),
  settingsAt('project', registration.file(places, 'project')),
  settingsAt('managed', join(systemFolder(places), 'settings.json')),
];

export const geminiFiles: HostFiles = {
  layouts: geminiLayouts,
  folder: '.gemini',
  userFolder: geminiHome,
  // Not its folders, which other products of Google's use too.
  signs: (places) => registration.scopes.map((scope) => registration.file(places, scope)),
  standard: (places, scope) => settingsAt(scope === 'user' ? scope : 'project', registration.file(places, scope)),
  find(survey) {
    const { places } = survey;
    const settings = settingsOf(places).flatMap((source) => survey.add(source) ?? []);
    const extensions = findExtensions(survey);
    survey.watchPaths.add(join(places.project, DESCRIPTOR));
    const authored = authoredSource(places.project);
    if (authored) survey.add(authored);
    const trustFile = join(geminiHome(places), 'trustedFolders.json');
    const isRefused = settings.length > 0 && isDistrusted(places.project, survey.index(trustFile), settings);
    return { gate: geminiGate({ settings, extensions, distrustedIn: isRefused ? trustFile : undefined }) };
  },
  findInFolder: (survey, folder) => survey.addAt(folder, ['settings.json']),
  atRoot: ['hooks/hooks.json'],
  sourceAt(file, places, pluginAround) {
    const known = settingsOf(places).find((source) => source.file === file);
    if (known) return known;
    if (basename(file) === 'settings.json' && basename(dirname(file)) === '.gemini') return settingsAt('project', file);
    const root = dirname(dirname(file));
    return file === standardHooksOf(root) && isExtension(root) && !pluginAround() ? extensionSource(root) : undefined;
  },
  alsoReads({ host, file, plugin }) {
    const source = plugin && authoredSource(plugin.root);
    return source?.file === file && source.owner === host ? source : undefined;
  },
  guess({ file, tool }) {
    const isNamed =
      /^\.?gemini(?:-cli)?$/i.test(basename(dirname(file))) || /(?:^|[-_.])gemini[-_.]/i.test(basename(file));
    if (extname(file) !== '.json' || !(tool ? tool === 'Gemini CLI' : isNamed)) return undefined;
    const root = dirname(dirname(file));
    return {
      source: file === standardHooksOf(root) ? extensionSource(root) : settingsAt('project', file),
      clue: 'name',
    };
  },
  misplaced: {
    inFolder: ['hooks.json', 'settings.local.json', 'settings.jsonc'],
    belongIn: { name: 'settings.json', kind: 'gemini-settings' },
  },
};
