// Which files an ingest job has yet to read.
import { hash } from 'node:crypto';
import { statSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import type { IngestRequest } from '../../../contract/safekeeping/ingest.ts';
import { findSources, type Source } from '../../formats/read.ts';
import { isIngested } from '../../store/import/watches.ts';
import type { Workspace } from '../../store/workspace.ts';

/** A file that changed less than this long ago may still be being written. */
const SETTLES_MS = 3000;

export interface NewFile extends Source {
  stamp: string;
  /** As workspace formats before 7 made it, without the time at which the system last saw the file change. */
  formerStamp: string;
  changedAt: number;
}

/** How it is to be read counts too, so that a table which was skipped is read again once its columns are named. */
function stamped(
  source: Source,
  { encoding, format, split, tables, patientFrom, scanLanguages = [] }: IngestRequest,
): NewFile {
  const paths = [source.path, source.annotationPath ?? [], source.i2b2Paths ?? []].flat();
  const states = paths.map((path) => {
    try {
      const { size, mtimeMs, mode, ctimeMs } = statSync(path);
      return { path, size, mtimeMs, mode, ctimeMs };
    } catch {
      // The import says why it cannot be read.
      return { path, mtimeMs: 0 };
    }
  });
  const stampOf = (own: object[]): string =>
    hash(
      'sha256',
      JSON.stringify([
        own,
        encoding,
        format,
        split,
        tables,
        ...(patientFrom ? [patientFrom] : []),
        ...scanLanguages,
      ]),
      'base64url',
    );
  return {
    ...source,
    // A copy can keep a changed file's size and its time of writing.
    stamp: stampOf(states),
    formerStamp: stampOf(states.map((state) => ({ ...state, ctimeMs: undefined }))),
    changedAt: Math.max(...states.map(({ mtimeMs }) => mtimeMs)),
  };
}

export async function findNewFiles(
  workspace: Workspace,
  request: IngestRequest,
): Promise<{ ready: NewFile[]; known: number; unsettled: number; formerlyKnown: NewFile[] }> {
  const sources = findSources(request.paths, request);
  const { found = [], formerlyKnown = [] } = Object.groupBy(
    sources
      .values()
      .map((source) => stamped(source, request))
      .filter(({ stamp }) => !isIngested(workspace, request.corpus, stamp)),
    ({ formerStamp }) => (isIngested(workspace, request.corpus, formerStamp) ? 'formerlyKnown' : 'found'),
  );
  const recent = new Set(found.filter(({ changedAt }) => Date.now() - changedAt < SETTLES_MS));
  if (recent.size > 0) await setTimeout(SETTLES_MS);
  const ready = found.filter((file) => !recent.has(file) || stamped(file, request).stamp === file.stamp);
  return {
    ready,
    known: sources.length - found.length,
    unsettled: found.length - ready.length,
    formerlyKnown,
  };
}
