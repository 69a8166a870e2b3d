import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { ipcChannels, type Bridge, type HostEvent } from '../contract/bridge.ts';

/** Electron 29 brought `webUtils`; before it a File carried its own path. */
function pathOf(file: File & { path?: string }): string {
  return file.path ?? webUtils.getPathForFile(file);
}

const bridge: Bridge = {
  call: (name, input) => ipcRenderer.invoke(ipcChannels.call, name, input),
  listen(listener) {
    ipcRenderer.on(ipcChannels.event, (_sender, event: HostEvent) => listener(event));
  },
  pathsOf: async (files) => files.map(pathOf).filter(Boolean),
  picker: { kind: 'system', pick: (request) => ipcRenderer.invoke(ipcChannels.pick, request) },
  protections: () => ipcRenderer.invoke(ipcChannels.protections),
};

contextBridge.exposeInMainWorld('chartmark', bridge);
