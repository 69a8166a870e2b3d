import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { canSandbox } from '../../build/desktop.ts';
import { allRefused, reachOut, startLoopback } from './support/loopback.js';
import { describeInElectron, launchElectron } from './support/window.js';

describeInElectron('the lockdown', () => {
  let app, page, loopback;

  beforeAll(async () => {
    loopback = await startLoopback();
    ({ app, page } = await launchElectron());
  });
  afterEach(async () => {
    // The test's own connection shows that the server counts, and that it has seen all that came before.
    await once(connect(new URL(loopback.url).port, '127.0.0.1').resume(), 'close');
    expect(loopback.connections).toBe(1);
    loopback.connections = 0;
  });
  afterAll(async () => {
    await app?.close();
    loopback.close();
  });

  it.skipIf(!existsSync('/proc/self/coredump_filter'))(
    'leaves the window’s memory out of core dumps',
    async () => {
      const pids = await app.evaluate(({ BrowserWindow }) => [
        process.pid,
        BrowserWindow.getAllWindows()[0].webContents.getOSProcessId(),
      ]);
      const filters = () => pids.map((pid) => readFileSync(`/proc/${pid}/coredump_filter`, 'utf8').trim());
      await expect.poll(filters).toEqual(['00000000', '00000000']);
    },
  );

  it('gives the page the bridge and nothing of Node, and grants it no permission', async () => {
    const seen = await page.evaluate(async () => ({
      node: [typeof require, typeof process],
      bridge: Object.keys(window.chartmark).sort(),
      notifications: await Notification.requestPermission(),
      networkBlocked: (await window.chartmark.call('doctor', {})).value.networkBlocked,
    }));
    expect(seen).toEqual({
      node: ['undefined', 'undefined'],
      bridge: ['call', 'listen', 'pathsOf', 'picker', 'protections'],
      notifications: 'denied',
      networkBlocked: true,
    });
  });

  it('keeps its session in memory, with no spelling dictionaries', async () => {
    const state = await app.evaluate(({ BrowserWindow }) => {
      const { session } = BrowserWindow.getAllWindows()[0].webContents;
      return [session.isPersistent(), session.isSpellCheckerEnabled(), session.getSpellCheckerLanguages()];
    });
    expect(state).toEqual([false, false, []]);
  });

  it('refuses requests in every session, even with no content security policy in the way', async () => {
    const outcomes = await app.evaluate(({ BrowserWindow, session }, url) => {
      const sessions = [BrowserWindow.getAllWindows()[0].webContents.session, session.defaultSession];
      return Promise.all(sessions.map((each) => each.fetch(url).then(() => 'reached', String)));
    }, loopback.url);
    expect(outcomes).toEqual(Array(2).fill('Error: net::ERR_BLOCKED_BY_CLIENT'));
  });

  it('answers no other window’s calls', async () => {
    const answer = await app.evaluate(async ({ BrowserWindow }) => {
      const webPreferences = { nodeIntegration: true, contextIsolation: false, sandbox: false };
      const other = new BrowserWindow({ show: false, webPreferences });
      await other.loadURL('about:blank');
      const call = "require('electron').ipcRenderer.invoke('chartmark:call', 'doctor', {}).catch(String)";
      return other.webContents.executeJavaScript(call).finally(() => other.destroy());
    });
    expect(answer).toContain('Refused a call from outside the window');
  });

  it('lets the page load nothing from outside', async () => {
    expect(await page.evaluate(reachOut, loopback.url)).toEqual(allRefused);
  });

  it('opens no window, and does not navigate', async () => {
    const home = page.url();
    expect(await page.evaluate((url) => window.open(url), loopback.url)).toBeNull();
    const prevented = await app.evaluate(({ BrowserWindow }, url) => {
      const { webContents } = BrowserWindow.getAllWindows()[0];
      void webContents.executeJavaScript(`location.href = ${JSON.stringify(url)}`);
      return new Promise((resolve) =>
        webContents.once('will-frame-navigate', (event) => resolve(event.defaultPrevented)),
      );
    }, loopback.url);
    expect([prevented, page.url()]).toEqual([true, home]);
  });

  // Last, since it removes the filter.
  it('reports its protections as they are at the moment', async () => {
    const lacking = async () =>
      (await page.evaluate(() => window.chartmark.protections()))
        .filter(({ state }) => state !== 'on')
        .map(({ name }) => name);
    // The tests drive a checkout's window through a debugging port.
    const inTests = [...(canSandbox ? [] : ['Sandbox']), 'No remote debugging', 'Fuses'];
    expect(await lacking()).toEqual(inTests);

    await app.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows()[0].webContents.session.webRequest.onBeforeRequest(null),
    );
    expect(await lacking()).toEqual(['Request filter', ...inTests]);
  });
});
