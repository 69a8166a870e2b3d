// All that the window can reach outside its sandbox. Its host supplies it as `window.chartmark`.
import type { CallInput, CallName, CallOutput, EngineEvent } from './calls.ts';
import type { Outcome } from './channel.ts';

export const pickModes = ['file', 'files', 'folder', 'save'] as const;

export interface PickRequest {
  mode: (typeof pickModes)[number];
  title: string;
  /** For `save`. */
  suggestedName?: string;
}

export interface FolderListing {
  path: string;
  /** Null at the top of a disk. */
  parent: string | null;
  separator: string;
  /** Folders first, then by name. */
  entries: { name: string; folder: boolean }[];
}

/** After `engine-stopped` the next call starts a new engine, which has no workspace open. */
export type HostEvent =
  EngineEvent | { event: 'engine-stopped' } | { event: 'screen-locked' } | { event: 'help' };

/** The system's own dialog. It answers with no paths when cancelled. */
interface SystemPicker {
  kind: 'system';
  pick(request: PickRequest): Promise<string[]>;
}

/** A browser does not give file paths to a page, so there the window draws its own dialog. */
export interface DrawnPicker {
  kind: 'drawn';
  /** With no path, the user's home folder. */
  listFolder(path?: string): Promise<Outcome<FolderListing>>;
}

export interface Protection {
  name: string;
  state: 'on' | 'off' | 'unchecked';
  detail: string;
}

export interface Bridge {
  call<Name extends CallName>(name: Name, input: CallInput<Name>): Promise<Outcome<CallOutput<Name>>>;
  listen(listener: (event: HostEvent) => void): void;
  /** Where dropped files and folders are. Anything that is not on disk is left out. */
  pathsOf(files: File[]): Promise<string[]>;
  picker: SystemPicker | DrawnPicker;
  /** Those of the window's host, as they are at this moment. */
  protections(): Promise<Protection[]>;
}

export const ipcChannels = {
  call: 'chartmark:call',
  pick: 'chartmark:pick',
  protections: 'chartmark:protections',
  event: 'chartmark:event',
} as const;
