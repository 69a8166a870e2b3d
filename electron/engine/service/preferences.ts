// The few things that the window remembers outside a workspace. None of them comes from a note.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { preferences } from '../../contract/calls.ts';
import { dataFolder } from '../common/paths.ts';

const file = join(dataFolder, 'preferences.json');

export const suggestedPath = join(process.env.CHARTMARK_HOME ?? homedir(), 'Chartmark workspace');

const remembered = z.object({ preferences: preferences.prefault({}), recent: z.string().optional() });
type Remembered = z.infer<typeof remembered>;

export function recall(): Remembered {
  try {
    return remembered.parse(JSON.parse(readFileSync(file, 'utf8')));
  } catch {
    // There is no file on a first run, and nothing in it is worth refusing to start over.
    return remembered.parse({});
  }
}

export function remember(changes: Partial<Remembered>): void {
  const content = JSON.stringify({ ...recall(), ...changes });
  mkdirSync(dataFolder, { recursive: true });
  writeFileSync(file, content);
}
