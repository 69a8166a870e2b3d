// Which notes an export holds.
import { z } from 'zod';
import { id, nothing, returns } from './call.ts';
import { entityFilter } from './entities.ts';
import { name } from './names.ts';
import { plural } from './quantities.ts';
import { exportRows, split } from './records.ts';

export const exportSelection = z.object({
  corpus: name,
  /** A model's run, or any layer by its id. With neither, the annotations. */
  model: name.optional(),
  layerId: id.optional(),
  split: split.optional(),
  filter: entityFilter.optional(),
  rows: z.enum(exportRows).optional(),
  /** Also the notes in which no entity passes the filter. Its conditions on the note itself still hold. */
  allNotes: z.boolean().optional(),
  /** Also the versions that were replaced or withdrawn, each under an id that says so. */
  allVersions: z.boolean().optional(),
});
export type ExportSelection = z.infer<typeof exportSelection>;

export interface NoteCount {
  documents: number;
  patients: number;
}

export interface ExportSize extends NoteCount {
  /** The whole corpus, or the whole split. */
  outOf: NoteCount;
}

/** As in "6 of 15 patients and 9 of 30 notes". */
export function sizeText({ documents, patients, outOf }: ExportSize, noun = 'note'): string {
  const share = (part: number, whole: number, word: string): string =>
    part === whole ? plural(whole, word) : `${part.toLocaleString('en')} of ${plural(whole, word)}`;
  const notes = share(documents, outOf.documents, noun);
  return outOf.patients === 0 ? notes : `${share(patients, outOf.patients, 'patient')} and ${notes}`;
}

/** What the window needs to know of a format that can be written. */
export interface ExportChoice {
  name: string;
  label: string;
  /** A sentence on what it is for. */
  use: string;
  isFolder: boolean;
  /** Whether a row can stand for an entity, a drug or a patient. */
  hasRows?: boolean;
  /** Whether it holds whole notes, and so has something to say of one without entities. */
  holdsNotes?: boolean;
  /** The column of the site's own ids, if it can use a crosswalk. */
  crosswalkColumn?: string;
}

export const exportCalls = {
  /** The engine has the one table of formats, and checks a request's `format` against it. */
  'formats.list': returns<{ imports: { name: string; label: string }[]; exports: ExportChoice[] }>()(nothing),
  'exports.size': returns<ExportSize>()(exportSelection),
};
