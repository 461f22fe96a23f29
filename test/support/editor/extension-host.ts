// Runs a module inside the extension host: of desktop VS Code where it can be downloaded, else of code-server.
import { downloadAndUnzipVSCode, runTests } from '@vscode/test-electron';
import { build } from 'esbuild';
import { join } from 'node:path';
import { errorMessage } from '../../../base/errors';
import { built } from '../built';
import { CACHE, ROOT } from '../paths';
import type { Scratch } from '../scratch';
import { closeBrowserOf, signedInPage } from './browser';
import { startCodeServer } from './code-server';
import { canUseDesktop, DESKTOP_FLAGS, desktopEnv } from './desktop';
import { Profile } from './profile';

async function downloadDesktop(): Promise<string | undefined> {
  if (!canUseDesktop()) return undefined;
  try {
    return await downloadAndUnzipVSCode({ cachePath: join(CACHE, 'vscode') });
  } catch (error) {
    console.log(`VS Code could not be downloaded (${errorMessage(error)}), so code-server runs this suite.`);
    return undefined;
  }
}

async function runOnDesktop(scratch: Scratch, vscodeExecutablePath: string, extensionTestsPath: string) {
  // runTests starts from our own environment. An undefined value takes a variable out.
  const nothing = Object.fromEntries(Object.keys(process.env).map((name) => [name, undefined]));
  await runTests({
    vscodeExecutablePath,
    extensionDevelopmentPath: ROOT,
    extensionTestsPath,
    extensionTestsEnv: { ...nothing, ...desktopEnv(scratch) },
    launchArgs: [scratch.project, ...new Profile(scratch).flags, ...DESKTOP_FLAGS],
  });
}

async function runOnCodeServer(scratch: Scratch, extensionTestsPath: string) {
  const server = await startCodeServer(scratch, new Profile(scratch), {});
  const page = await signedInPage(scratch, server);
  try {
    const url = server.urlOf(scratch.project);
    const paths = Object.entries({ extensionDevelopmentPath: ROOT, extensionTestsPath });
    const payload = paths.map(([name, path]) => [name, `vscode-remote://${url.host}${path}`]);
    url.search += `&payload=${encodeURIComponent(JSON.stringify(payload))}`;
    // The workbench calls these when it runs tests.
    await page.addInitScript('codeAutomationLog = () => {}; codeAutomationExit = (code) => (self.exited = { code });');
    await page.goto(url.href);
    const exited = await page.waitForFunction('self.exited', null, { polling: 200, timeout: 240_000 });
    const { code } = (await exited.jsonValue()) as { code: number };
    if (code !== 0) throw new Error(`The extension host's test run ended with code ${code}.`);
  } finally {
    await closeBrowserOf(page);
    server.stop();
  }
}

/** `entry` exports `run()`, as @vscode/test-electron expects. */
export async function runInExtensionHost(scratch: Scratch, entry: string): Promise<void> {
  built();
  // Below the checkout, where `require` finds mocha and the editor knows whose code it is.
  const outfile = join(ROOT, 'test/extension-host/dist/index.cjs');
  await build({ entryPoints: [entry], outfile, bundle: true, platform: 'node', packages: 'external' });
  const desktop = await downloadDesktop();
  await (desktop ? runOnDesktop(scratch, desktop, outfile) : runOnCodeServer(scratch, outfile));
}
