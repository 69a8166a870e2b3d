import { dialog, ipcMain, type BrowserWindow, type OpenDialogOptions } from 'electron';
import { z } from 'zod';
import { ipcChannels, pickModes, type PickRequest } from '../contract/bridge.ts';
import type { EngineProcess } from './engine-process.ts';
import { isOwnUrl } from './lockdown.ts';
import { checkProtections } from './protections.ts';

const pickRequest = z.object({
  mode: z.enum(pickModes),
  title: z.string(),
  suggestedName: z.string().optional(),
});

const openProperties: Record<Exclude<PickRequest['mode'], 'save'>, OpenDialogOptions['properties'] & {}> = {
  file: ['openFile'],
  files: ['openFile', 'multiSelections'],
  folder: ['openDirectory', 'createDirectory'],
};

// A file's name can be a patient's, so it is kept out of the list of recent files. Only Windows allows that.
async function pick(window: BrowserWindow, { mode, title, suggestedName }: PickRequest): Promise<string[]> {
  if (mode === 'save') {
    const { canceled, filePath } = await dialog.showSaveDialog(window, {
      title,
      defaultPath: suggestedName,
      properties: ['createDirectory', 'showOverwriteConfirmation', 'dontAddToRecent'],
    });
    return canceled ? [] : [filePath];
  }
  const { filePaths } = await dialog.showOpenDialog(window, {
    title,
    properties: [...openProperties[mode], 'dontAddToRecent'],
  });
  return filePaths;
}

/** Serves the bridge to the top frame of our own page in this window, and to nothing else. */
export function serveBridge(window: BrowserWindow, engine: EngineProcess): void {
  function handle(channel: string, handler: (...values: unknown[]) => Promise<unknown>): void {
    ipcMain.handle(channel, ({ senderFrame }, ...values) => {
      if (senderFrame !== window.webContents.mainFrame || !isOwnUrl(senderFrame.url)) {
        throw new Error('Refused a call from outside the window.');
      }
      return handler(...values);
    });
  }

  // The engine checks each call's input against the contract.
  handle(ipcChannels.call, (name, input) => engine.call(z.string().parse(name), input));
  handle(ipcChannels.pick, (request) => pick(window, pickRequest.parse(request)));
  handle(ipcChannels.protections, () => checkProtections(window.webContents));
}
