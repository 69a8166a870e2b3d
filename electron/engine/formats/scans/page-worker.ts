// A process that reads scanned pages, one at a time.
import sharp from 'sharp';
import { serveParent } from '../../common/processes.ts';
import { readPage, type PagePicture } from './read-page.ts';
import { openTesseract, type Tesseract } from './recognition/tesseract.ts';

/** The first request names the languages, and each later one brings a page. */
export type PageRequest = { languages: string[] } | { picture: PagePicture; keepsImage: boolean };

// Each core has a process of its own.
sharp.concurrency(1);
// Ctrl+C reaches the whole group, and it is for the parent to act on.
process.on('SIGINT', () => {});

let tesseract: Tesseract;
serveParent<PageRequest>(async (request) => {
  if ('picture' in request) return readPage(tesseract, request.picture, request.keepsImage);
  tesseract = await openTesseract(request.languages);
  return null;
});
