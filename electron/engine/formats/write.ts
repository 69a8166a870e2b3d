import { resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { UserError } from '../../contract/errors.ts';
import type { ExportFormat, ExportSummary } from '../../contract/records.ts';
import type { Document } from '../text/document.ts';
import { Account } from './losses.ts';
import { explainWriteFailure, writeWholeFile, writeWholeFolder } from './output.ts';
import { bratFiles } from './write-brat.ts';
import { conllDocument } from './write-conll.ts';
import { csvHeader, csvRows, jsonLine } from './write-entities.ts';

const writers = { jsonl: jsonLine, csv: csvRows, conll: conllDocument };

/**
 * Writes documents as they arrive. A file or folder is whole or absent. A stream is left open,
 * and its summary has the path "-".
 */
export async function writeDocuments(
  format: ExportFormat,
  documents: AsyncIterable<Document> | Iterable<Document>,
  out: string | NodeJS.WritableStream,
): Promise<ExportSummary> {
  const account = new Account();

  async function* countedDocuments(): AsyncGenerator<Document> {
    for await (const document of documents) {
      account.documents++;
      yield document;
    }
  }

  async function* chunks(kind: keyof typeof writers): AsyncGenerator<string> {
    if (kind === 'csv') yield csvHeader;
    for await (const document of countedDocuments()) yield writers[kind](document, account);
  }

  const path = typeof out === 'string' ? resolve(out) : '-';
  try {
    if (format === 'brat') {
      if (typeof out !== 'string')
        throw new UserError('usage', 'brat is a folder of files. Name a folder to write.');
      await writeWholeFolder(path, bratFiles(countedDocuments(), account));
    } else if (typeof out === 'string') await writeWholeFile(path, chunks(format));
    else await pipeline(chunks(format), out, { end: false });
  } catch (error) {
    throw explainWriteFailure(error, typeof out === 'string' ? path : 'the output');
  }
  return { path, documents: account.documents, spans: account.spans, losses: account.losses() };
}
