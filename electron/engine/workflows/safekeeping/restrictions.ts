import { existsSync, realpathSync } from 'node:fs';
import type { Workspace } from '../../store/workspace.ts';
import { samplesPath } from '../import/samples.ts';

export function isSampleWorkspace({ access: { path, key } }: Workspace): boolean {
  return (
    key === null && [path, samplesPath].every(existsSync) && realpathSync(path) === realpathSync(samplesPath)
  );
}
