import type { Bridge, DrawnPicker, HostEvent } from '../../electron/contract/bridge.ts';

/** What the host and the page share, as globals of the page. Calls and events cross as JSON, for speed. */
export interface PageGlobals {
  chartmark: Bridge;
  hostCall(request: string): Promise<string>;
  hostListFolder: DrawnPicker['listFolder'];
  hostPathOfDropped(index: number): Promise<string>;
  hostProtections: Bridge['protections'];
  dropped: File[];
  announce?(event: string): void;
}

/** The browser's counterpart of the preload. It runs in the page, so it can use nothing outside itself. */
export function installBridge(): void {
  const page = globalThis as unknown as PageGlobals;
  page.chartmark = {
    call: async (name, input) => JSON.parse(await page.hostCall(JSON.stringify({ name, input }))),
    listen(listener) {
      page.announce = (event) => listener(JSON.parse(event) as HostEvent);
    },
    async pathsOf(files) {
      page.dropped = files;
      const paths = await Promise.all(files.map((_file, index) => page.hostPathOfDropped(index)));
      return paths.filter(Boolean);
    },
    picker: { kind: 'drawn', listFolder: (path) => page.hostListFolder(path) },
    protections: () => page.hostProtections(),
  };
}
