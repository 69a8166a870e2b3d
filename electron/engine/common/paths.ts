import { join } from 'node:path';
import manifest from '../../../package.json' with { type: 'json' };

export const { version } = manifest;

/** The folder that holds `electron/`, `resources/` and `dist/`, in a checkout and in a package alike. */
export const installFolder = join(import.meta.dirname, '../../..');
export const resourcesFolder = join(installFolder, 'resources');
