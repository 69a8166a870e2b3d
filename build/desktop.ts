// What this machine offers for showing a window.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export function findProgram(name: string): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, name)).find(existsSync);
}

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/** Chromium refuses to start its sandbox as root, as in a container. */
export const canSandbox = process.getuid?.() !== 0;

/** An installed Chrome, Edge or Chromium, or the one that CHARTMARK_BROWSER names. */
export function findBrowser(): string | undefined {
  const { CHARTMARK_BROWSER, PROGRAMFILES, LOCALAPPDATA } = process.env;
  if (CHARTMARK_BROWSER) return [CHARTMARK_BROWSER].find(existsSync);
  if (process.platform === 'darwin') {
    return ['Google Chrome', 'Microsoft Edge', 'Chromium']
      .map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`)
      .find(existsSync);
  }
  if (process.platform === 'win32') {
    const programs = ['Google/Chrome/Application/chrome.exe', 'Microsoft/Edge/Application/msedge.exe'];
    return [PROGRAMFILES, process.env['PROGRAMFILES(X86)'], LOCALAPPDATA]
      .flatMap((folder) => (folder ? programs.map((program) => join(folder, program)) : []))
      .find(existsSync);
  }
  return ['google-chrome', 'google-chrome-stable', 'microsoft-edge', 'chromium', 'chromium-browser']
    .map(findProgram)
    .find(Boolean);
}
