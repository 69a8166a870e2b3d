// Shows the window in an installed browser, for a checkout that has no Electron. It talks to the
// browser over a pipe and answers the page's requests itself, so nothing listens on a port.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, type BrowserContext, type Page } from 'playwright-core';
import { EngineProcess } from '../../electron/main/engine-process.ts';
import { readWindowFile } from '../../electron/main/window-files.ts';
import { canSandbox } from '../desktop.ts';
import { root } from '../setup/step.ts';
import { listFolder } from './list-folder.ts';
import { installBridge, type PageGlobals } from './page-bridge.ts';
import { browserProtections } from './protections.ts';

/** `.invalid` is reserved, and never names a real host. */
const ORIGIN = 'https://chartmark.invalid';
const WINDOW_URL = `${ORIGIN}/index.html`;

/** The browser must not remember, check or translate what is typed or shown. */
const browserPreferences = {
  credentials_enable_service: false,
  autofill: { profile_enabled: false, credit_card_enabled: false },
  browser: { enable_spellchecking: false },
  spellcheck: { dictionaries: [], dictionary: '' },
  translate: { enabled: false },
  safebrowsing: { enabled: false },
  net: { network_prediction_options: 2 },
};

export interface BrowserWindow {
  page: Page;
  /** Resolves when the window has been closed and the engine has gone. */
  closed: Promise<void>;
}

function launch(executablePath: string, profile: string): Promise<BrowserContext> {
  mkdirSync(join(profile, 'Default'));
  writeFileSync(join(profile, 'Default/Preferences'), JSON.stringify(browserPreferences));
  return chromium.launchPersistentContext(profile, {
    executablePath,
    headless: false,
    chromiumSandbox: canSandbox,
    viewport: null,
    colorScheme: null,
    reducedMotion: null,
    acceptDownloads: false,
    serviceWorkers: 'block',
    ignoreDefaultArgs: ['--enable-automation'],
    args: [
      `--app=${WINDOW_URL}`,
      '--window-size=1320,860',
      '--no-proxy-server',
      '--host-resolver-rules=MAP * ~NOTFOUND',
      '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
      '--deny-permission-prompts',
      // Hides the bar that warns of the switches above.
      '--test-type',
    ],
  });
}

async function serveBridge(page: Page, engine: EngineProcess): Promise<void> {
  const debugging = await page.context().newCDPSession(page);
  async function expose<Input>(name: keyof PageGlobals, handler: (input: Input) => unknown): Promise<void> {
    await page.exposeBinding(name, ({ frame }, input: Input) => {
      if (frame !== page.mainFrame() || frame.url() !== WINDOW_URL) {
        throw new Error('Refused a call from outside the window.');
      }
      return handler(input);
    });
  }

  await expose('hostCall', async (request: string) => {
    const { name, input } = JSON.parse(request);
    return JSON.stringify(await engine.call(name, input));
  });
  await expose('hostListFolder', listFolder);
  await expose('hostProtections', () => browserProtections);
  // The browser tells its debugger where a file is, so a dropped note is read in place and never copied.
  await expose('hostPathOfDropped', async (index: number) => {
    const { result } = await debugging.send('Runtime.evaluate', { expression: `dropped[${Number(index)}]` });
    return (await debugging.send('DOM.getFileInfo', { objectId: result.objectId ?? '' })).path;
  });
  await page.addInitScript(installBridge);
}

export async function openInBrowser(executablePath: string): Promise<BrowserWindow> {
  const profile = mkdtempSync(join(tmpdir(), 'chartmark-browser-'));
  const removeProfile = (): void => rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  process.once('exit', removeProfile);
  const context = await launch(executablePath, profile);
  const page = context.pages()[0] ?? (await context.waitForEvent('page'));
  const engine = new EngineProcess(root, (event) => {
    page
      .evaluate((json) => (globalThis as unknown as PageGlobals).announce?.(json), JSON.stringify(event))
      // The window may have been closed meanwhile.
      .catch(() => {});
  });
  const closed = new Promise((resolve) => page.once('close', resolve)).then(async () => {
    await Promise.all([context.close(), engine.stop()]);
    removeProfile();
  });

  try {
    await context.route('**/*', async (route) => {
      const url = route.request().url();
      // "Aborted" is the one failure that leaves the page in place when a navigation is refused.
      if (!url.startsWith(`${ORIGIN}/`)) return route.abort('aborted');
      return route.fulfill(await readWindowFile(join(root, 'dist/renderer'), url));
    });
    context.on('page', (other) => void other.close());
    await serveBridge(page, engine);
    // The browser's own first attempt, made before the route above existed, has to end first.
    await page.waitForURL(/^(chrome-error|https):/).catch(() => {});
    await page.goto(WINDOW_URL);
  } catch (error) {
    await context.close();
    throw error;
  }
  return { page, closed };
}
