import type { Protection } from '../../electron/contract/bridge.ts';
import { canSandbox } from '../desktop.ts';

const asked = (name: string): Protection => ({
  name,
  state: 'unchecked',
  detail: 'The browser was started with this setting, but cannot be asked whether it holds.',
});

/** A browser answers none of the questions that Electron does, so nothing here is claimed to be on. */
export const browserProtections: Protection[] = [
  {
    name: 'Own program',
    state: 'off',
    detail: 'This window is an installed browser, which may use the network for its own ends.',
  },
  ...['Request filter', 'Content policy', 'No name look-ups', 'No proxy', 'No spelling dictionaries'].map(
    asked,
  ),
  {
    name: 'Nothing cached',
    state: 'off',
    detail: 'The browser has a temporary profile on the disk, which is removed when it closes.',
  },
  canSandbox
    ? asked('Sandbox')
    : { name: 'Sandbox', state: 'off', detail: 'A browser that is run as root has none.' },
  {
    name: 'No remote debugging',
    state: 'off',
    detail: 'Chartmark drives the browser over a private pipe. No port is open.',
  },
  { name: 'Fuses', state: 'off', detail: 'They are set only in an installed package.' },
];
