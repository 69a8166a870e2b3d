// The invented notes that come with Chartmark.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { dataFolder, resourcesFolder } from '../../common/paths.ts';
import type { Workspace } from '../../store/workspace.ts';

export const samplesFolder = join(resourcesFolder, 'samples');
/** The unencrypted workspace that "Try the samples" opens. */
export const samplesPath = join(dataFolder, 'samples');

const CORPUS = 'Sample notes';
/** It sorts before the other, so the window opens on it. */
const CORPUS_BESIDE_EARLIER = 'New sample notes';

export function sampleNotes(): { id: string; text: string }[] {
  const lines = readFileSync(join(samplesFolder, 'notes.jsonl'), 'utf8').trimEnd().split('\n');
  return lines.map((line) => JSON.parse(line));
}

/** Earlier samples have the same ids and no patients, and may hold a person's work. They are kept apart. */
export function corpusForSamples(workspace: Workspace): string {
  const earlier = workspace.exists(
    `SELECT 1 FROM documents JOIN corpora ON corpora.id = corpus_id
     WHERE name = ? AND patient IS NULL AND given_id IN (SELECT value FROM json_each(?))`,
    CORPUS,
    JSON.stringify(sampleNotes().map(({ id }) => id)),
  );
  return earlier ? CORPUS_BESIDE_EARLIER : CORPUS;
}

export function isSampleWorkspace({ access: { path, key } }: Workspace): boolean {
  return (
    key === null && [path, samplesPath].every(existsSync) && realpathSync(path) === realpathSync(samplesPath)
  );
}
