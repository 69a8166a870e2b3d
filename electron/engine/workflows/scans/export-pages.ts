// Saves a note's scanned pages as image files, with a table of its doubtful words.
import { resolve } from 'node:path';
import type { JobResults, RequestOf } from '../../../contract/jobs.ts';
import { csvLines, inert } from '../../formats/csv.ts';
import { FileNames } from '../../formats/output/file-names.ts';
import { writeWholeFolder } from '../../formats/output/output.ts';
import { counted } from '../../formats/wording.ts';
import type { OutputFile } from '../../formats/writer.ts';
import type { JobContext } from '../../jobs/run-job.ts';
import { headingOf } from '../../store/documents.ts';
import { pageOfNote, pagesOf } from '../../store/scans/pages.ts';
import { describeScan } from './describe-scan.ts';

const EXTENSIONS = { 'image/png': 'png', 'image/jpeg': 'jpg' };
const COLUMNS = ['page', 'start', 'end', 'text', 'checked', 'left', 'top', 'width', 'height', 'context'];

export async function exportPages(
  { workspace, monitor }: JobContext,
  { documentId, out, overwrite }: RequestOf<'pages-export'>,
): Promise<JobResults['pages-export']> {
  const pages = pagesOf(workspace, documentId);
  const { doubtfulWords } = describeScan(workspace, documentId);
  // With the note's id, the pages of two patients in one folder cannot pass for each other's.
  const name = new FileNames().claim(headingOf(workspace, documentId).recordId.replaceAll('/', '_'));

  async function* files(): AsyncGenerator<OutputFile> {
    for (const [at, { pageId }] of pages.entries()) {
      await monitor.progress('Saving pages', at, pages.length);
      const { image, mediaType } = pageOfNote(workspace, documentId, pageId);
      const number = String(at + 1).padStart(String(pages.length).length, '0');
      yield { name: `${name}-page-${number}.${EXTENSIONS[mediaType]}`, content: image };
    }
    const rows = doubtfulWords.map(({ page, start, end, text, checked, box, context }) =>
      [page, start, end, text, checked ? 'true' : '', ...(box ?? ['', '', '', '']), context].map(inert),
    );
    yield { name: `${name}-doubtful-words.csv`, content: csvLines([COLUMNS, ...rows], { bom: true }) };
  }

  const path = resolve(out);
  const { removed } = await writeWholeFolder({ out: path, format: 'pages', overwrite }, files());
  if (removed > 0)
    monitor.warn(`Removed from the folder: ${counted(removed, 'file')} that only the earlier export had.`);
  return { path, pages: pages.length, doubtfulWords: doubtfulWords.filter(({ checked }) => !checked).length };
}
