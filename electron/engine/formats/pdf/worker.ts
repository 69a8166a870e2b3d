// Holds one PDF at a time, in a thread that can be stopped, since a damaged one may keep PDFium busy for ever.
import { parentPort } from 'node:worker_threads';
import { UserError } from '../../../contract/errors.ts';
import { memory } from './content/pdfium.ts';
import { DAMAGED, PdfDocument } from './document.ts';
import type { Reply, Request } from './types.ts';

/** WebAssembly never gives memory back, so a thread that has taken more than this is not used again. */
const MOST_BYTES_KEPT = 200_000_000;

let open: PdfDocument | undefined;

function answer(request: Request): unknown {
  if ('render' in request) return open!.render(request.render);
  open?.close();
  open = undefined;
  if ('open' in request) return (open = new PdfDocument(request.open)).read();
}

parentPort!.on('message', (request: Request) => {
  let reply: Reply<unknown>;
  try {
    reply = { result: answer(request), isSpent: memory.HEAPU8.length > MOST_BYTES_KEPT };
  } catch (error) {
    reply =
      error instanceof UserError
        ? { refusal: error.message, isSpent: false }
        : { refusal: DAMAGED, isSpent: true };
  }
  parentPort!.postMessage(reply);
});
