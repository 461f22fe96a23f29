// A fresh editor profile in a scratch folder, and the workspace that it opens.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { name as extensionName, publisher } from '../../../package.json';
import type { Scratch } from '../scratch';

const QUIET_SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.tips.enabled': false,
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
  // A file or a page takes the focus when it has loaded, which on a busy machine is during the next step.
  'workbench.quickOpen.closeOnFocusLost': false,
  'workbench.colorTheme': 'Dark Modern',
  'chat.disableAIFeatures': true,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'git.enabled': false,
  'json.schemaDownload.enable': false,
  'npm.fetchOnlinePackageInfo': false,
  'remote.autoForwardPorts': false,
  'security.workspace.trust.startupPrompt': 'never',
  'telemetry.telemetryLevel': 'off',
  'typescript.disableAutomaticTypeAcquisition': true,
  'update.mode': 'none',
};

export class Profile {
  readonly userData: string;
  readonly extensions: string;
  private readonly settings: Record<string, unknown> = { ...QUIET_SETTINGS };

  constructor(
    private readonly scratch: Scratch,
    name = 'editor',
  ) {
    this.userData = join(scratch.root, name);
    this.extensions = join(this.userData, 'extensions');
    this.configure({});
  }

  /** The flags that code-server and desktop VS Code both take. */
  get flags(): string[] {
    return ['--user-data-dir', this.userData, '--extensions-dir', this.extensions];
  }

  configure(settings: Record<string, unknown>): void {
    this.scratch.write({ [join(this.userData, 'User/settings.json')]: Object.assign(this.settings, settings) });
  }

  /** The files of compiled code that the extension has kept for its next start. */
  keptCode(): string[] {
    const storage = join(this.userData, 'User/globalStorage', `${publisher}.${extensionName}`);
    const names = existsSync(storage) ? readdirSync(storage) : [];
    return names.filter((name) => /^areas\.\d+\.cache$/.test(name)).map((name) => join(storage, name));
  }

  /** What each window has written to the extension's output channel. */
  logs(): string[] {
    const folder = join(this.userData, 'logs');
    return readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((file) => file.endsWith('Hookwright.log'))
      .map((file) => readFileSync(join(folder, file), 'utf8'));
  }

  /** Writes a multi-root workspace and returns its file. */
  workspaceOf(folders: string[]): string {
    const file = join(this.userData, 'test.code-workspace');
    this.scratch.write({ [file]: { folders: folders.map((path) => ({ path })) } });
    return file;
  }
}
