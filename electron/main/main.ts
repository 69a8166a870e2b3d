import { app, BrowserWindow, dialog, protocol, session } from 'electron';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ipcChannels, type HostEvent } from '../contract/bridge.ts';
import { keepMemoryOutOfCoreDumps } from '../contract/core-dumps.ts';
import { takePassphrase } from '../contract/offline-node.ts';
import { EngineProcess } from './engine-process.ts';
import { serveBridge } from './ipc.ts';
import { isRemotelyDebugged, lockDown, SCHEME, WINDOW_ORIGIN } from './lockdown.ts';
import { installMenu } from './menu.ts';
import { watchScreenLock } from './screen-lock.ts';
import { selfTest } from './self-test.ts';
import { readWindowFile } from './window-files.ts';

// This file runs bundled, as dist/main/main.cjs.
const distFolder = join(__dirname, '..');
const installFolder = app.isPackaged ? join(process.resourcesPath, 'engine') : join(distFolder, '..');
const isSelfTest = app.commandLine.hasSwitch('self-test');

function createWindow(): BrowserWindow {
  // With no "persist:" before its name, a session keeps nothing on disk.
  const inMemory = session.fromPartition('window', { cache: false });
  inMemory.protocol.handle(SCHEME, async ({ url }) => {
    const { body, ...head } = await readWindowFile(join(distFolder, 'renderer'), url);
    return new Response(body, head);
  });
  return new BrowserWindow({
    title: 'Chartmark',
    icon: join(installFolder, 'resources/icons/icon.png'),
    width: 1320,
    height: 860,
    minWidth: 960,
    minHeight: 600,
    show: false,
    autoHideMenuBar: true,
    webPreferences: {
      session: inMemory,
      preload: join(distFolder, 'preload/preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      webviewTag: false,
      navigateOnDragDrop: false,
      spellcheck: false,
      devTools: !app.isPackaged,
    },
  });
}

async function openWindow(): Promise<{ window: BrowserWindow; engine: EngineProcess }> {
  const window = createWindow();
  const announce = (event: HostEvent): void => {
    if (!window.isDestroyed()) window.webContents.send(ipcChannels.event, event);
  };
  const engine = new EngineProcess(installFolder, announce);
  serveBridge(window, engine);

  installMenu(() => announce({ event: 'help' }));
  // A self-test may well be run on a computer whose screen is locked.
  if (!isSelfTest) watchScreenLock(() => announce({ event: 'screen-locked' }));
  app.on('second-instance', () => window.isDestroyed() || window.show());
  app.once('will-quit', (event) => {
    event.preventDefault();
    void engine.stop().then(() => app.exit(isSelfTest ? 1 : 0));
  });
  app.on('window-all-closed', () => app.quit());
  // The engine outlives a crashed page, so a new page finds the workspace and its jobs as they were.
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason === 'crashed' || reason === 'oom') window.reload();
  });
  // Chromium forks its processes from one that it started before this file ran, so they inherit nothing.
  window.webContents.on('did-finish-load', () => {
    for (const { pid } of app.getAppMetrics()) keepMemoryOutOfCoreDumps(pid);
  });
  // The page objects to closing only while an edit is unsaved.
  window.webContents.on('will-prevent-unload', (event) => {
    const choice = dialog.showMessageBoxSync(window, {
      type: 'warning',
      message: 'Some changes to annotations or rules have not been saved.',
      buttons: ['Keep Chartmark open', 'Close and lose them'],
      cancelId: 0,
    });
    if (choice === 1) event.preventDefault();
  });
  window.once('ready-to-show', () => window.show());
  await window.loadURL(`${WINDOW_ORIGIN}/index.html`);
  return { window, engine };
}

async function runSelfTest(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'chartmark-self-test-'));
  app.once('quit', () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  // The engine must leave the user's preferences and last workspace alone.
  process.env.CHARTMARK_HOME = folder;
  const { window, engine } = await openWindow();
  const passed = await selfTest(window, folder);
  await engine.stop();
  app.exit(passed ? 0 : 1);
}

function failSelfTest(error: Error): void {
  console.error(`The self-test failed. ${error.message}`);
  app.exit(1);
}

takePassphrase(process.env);
keepMemoryOutOfCoreDumps();
if (process.env.CHARTMARK_HOME) app.setPath('userData', join(process.env.CHARTMARK_HOME, 'window'));

if (app.isPackaged && isRemotelyDebugged()) {
  console.error('Chartmark does not run with remote debugging switched on.');
  app.exit(1);
} else if (!app.requestSingleInstanceLock()) {
  console.error('Chartmark is already open.');
  app.exit(isSelfTest ? 1 : 0);
} else {
  lockDown();
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }]);
  if (isSelfTest) app.whenReady().then(runSelfTest).catch(failSelfTest);
  else void app.whenReady().then(openWindow);
}
