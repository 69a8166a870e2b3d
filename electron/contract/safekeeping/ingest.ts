// Importing new files as they arrive, and sharing a batch among workstations.
import { z } from 'zod';
import { id, nothing, returns } from '../call.ts';
import { compute } from '../compute.ts';
import { linkingFields } from '../concepts/links.ts';
import { importRequest, type ImportSummary } from '../importing.ts';
import { name } from '../names.ts';

export const SCAN_EVERY_SECONDS = 60;

/** Imports the files that are new or changed since the last time, then extracts what each model has not read. */
export const ingestRequest = importRequest.extend({
  ...compute.shape,
  ...linkingFields,
  kind: z.literal('ingest'),
  models: z.array(name).min(1).default(['starter']),
});
export type IngestRequest = z.infer<typeof ingestRequest>;

export interface IngestSummary extends ImportSummary {
  /** `unsettled` were still being written, and are left for the next time. */
  files: { read: number; known: number; unsettled: number };
  extracted: { model: string; documents: number; entities: number }[];
}

export interface MergeSummary {
  model: string;
  /** Notes of the corpus that got their entities from the files, had them already, or still lack them. */
  merged: number;
  alreadyDone: number;
  missing: number;
  /** Notes in the files that the corpus does not have. */
  unknown: number;
  /** Those that it does not have because they were deleted. */
  skippedAsDeleted: number;
}

export interface Watch {
  id: number;
  request: IngestRequest;
  /** Since the workspace was opened. */
  lookedAt: string | null;
  /** Why the last look failed. */
  problem: string | null;
}

export const ingestCalls = {
  'watches.list': returns<Watch[]>()(nothing),
  /** The window then looks at the folder about once a minute, while the workspace is open or locked. */
  'watches.add': returns<null>()(z.object({ request: ingestRequest })),
  'watches.look': returns<null>()(z.object({ id })),
  'watches.remove': returns<null>()(z.object({ id })),
};
