import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import manifest from '../../../package.json' with { type: 'json' };

export const { version } = manifest;

/** The folder that holds `electron/`, `resources/` and `dist/`, in a checkout and in a package alike. */
export const installFolder = join(import.meta.dirname, '../../..');
export const resourcesFolder = join(installFolder, 'resources');

/** What Chartmark keeps for this account, outside any workspace. */
export const dataFolder = resolve(process.env.CHARTMARK_HOME ?? envPaths('chartmark', { suffix: '' }).data);
