import { Menu, type MenuItemConstructorOptions } from 'electron';

/** Replaces Electron's menu, which has developer tools and links to the web. */
export function installMenu(showHelp: () => void): void {
  const first: MenuItemConstructorOptions =
    process.platform === 'darwin'
      ? { label: 'Chartmark', submenu: [{ role: 'about' }, { role: 'hide' }, { role: 'quit' }] }
      : { label: '&File', submenu: [{ role: 'quit' }] };
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      first,
      {
        label: '&Edit',
        submenu: [
          { role: 'undo' },
          { role: 'redo' },
          { type: 'separator' },
          { role: 'cut' },
          { role: 'copy' },
          { role: 'paste' },
          { role: 'selectAll' },
        ],
      },
      {
        label: '&View',
        submenu: [
          { role: 'zoomIn' },
          { role: 'zoomOut' },
          { role: 'resetZoom' },
          { type: 'separator' },
          { role: 'togglefullscreen' },
        ],
      },
      { label: '&Help', submenu: [{ label: 'Chartmark &help', accelerator: 'F1', click: showHelp }] },
    ]),
  );
}
