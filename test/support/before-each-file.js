// Unit test files take turns in the same few processes, so that the engine and TensorFlow are loaded only once in each.
import { vi } from 'vitest';
import { useDevice } from '../../electron/engine/nn/device.ts';
import './remembered-keys.js';

// The support files are loaded again for each test file, since they clean up when it ends. The engine's are not.
vi.resetModules();

// The first call settles TensorFlow's threads, and later ones undo the device that the last file chose.
await useDevice({ threads: 1 });

const { scratchFolder } = await import('./shared.js');
process.env.REMEMBERED_KEYS = scratchFolder();
