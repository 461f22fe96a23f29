import { chromium, type Page } from 'playwright-core';
import type { Scratch } from '../scratch';
import { toolPath } from '../tools';
import type { CodeServer } from './code-server';

const OFFLINE_FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--disable-gpu',
  '--no-proxy-server',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

export const WIDE = { width: 1400, height: 900 };

/** A blank page in a headless Chromium of its own. */
export async function blankPage(scratch: Scratch): Promise<Page> {
  const browser = await chromium.launch({
    executablePath: toolPath('chromium'),
    args: OFFLINE_FLAGS,
    env: scratch.env,
  });
  const page = await browser.newPage({ viewport: WIDE, reducedMotion: 'reduce' });
  page.setDefaultTimeout(60_000);
  return page;
}

export async function signedInPage(scratch: Scratch, server: CodeServer): Promise<Page> {
  const page = await blankPage(scratch);
  const login = new URL('/login', server.urlOf(scratch.project));
  await page.request.post(login.href, { form: { password: server.password }, maxRedirects: 0 });
  return page;
}

export async function closeBrowserOf(page: Page): Promise<void> {
  await page.context().browser()!.close();
}
