// Documents that LibreOffice saves as DOCX, RTF, HTML and PDF must give the same text in all of them.
import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, it } from 'vitest';
import { scratchFolder } from '../support/shared.js';
import { documentsOf, folderWith, readAll } from '../unit/formats/support.js';
import { documents } from './documents.js';
import { flatDocument } from './writer.js';

const tagged = (value) =>
  `pdf:writer_pdf_Export:${JSON.stringify({ UseTaggedPDF: { type: 'boolean', value } })}`;
const FILTERS = {
  DOCX: 'docx',
  RTF: 'rtf',
  HTML: 'html',
  PDF: tagged('false'),
  'tagged PDF': tagged('true'),
};

const isInstalled = spawnSync('soffice', ['--version']).status === 0;
if (!isInstalled) {
  const message = 'The comparison of formats needs the package libreoffice-writer.';
  if (process.env.CI) throw new Error(message);
  console.warn(`Skipped. ${message}`);
}

/** A PDF does not show whether a full line that ends a sentence also ends its paragraph. */
const sentencesOf = (text) => text.split(/\n+|(?<=\p{L}{2}\.) (?=\p{Lu})/u);

describe.skipIf(!isInstalled).each(Object.entries(FILTERS))('a document saved as %s', (_, filter) => {
  let folder;
  beforeAll(() => {
    const sources = Object.entries(documents).map(([name, own]) => [`${name}.fodt`, flatDocument(own)]);
    folder = folderWith(Object.fromEntries(sources));
    const profile = `-env:UserInstallation=${pathToFileURL(scratchFolder())}`;
    const names = sources.map(([name]) => name);
    execFileSync('soffice', ['--headless', profile, '--convert-to', filter, ...names], {
      cwd: folder,
      stdio: 'pipe',
    });
  });

  it.each(Object.entries(documents))('gives its %s', async (name, { lines, report }) => {
    const items = await readAll(join(folder, `${name}.${filter.split(':')[0]}`));
    expect(documentsOf(items).map(({ text }) => sentencesOf(text))).toEqual([sentencesOf(lines.join('\n'))]);
    const reasons = items.flatMap((item) => item.lines ?? []).map(({ reason }) => reason);
    expect(reasons).toEqual(report ? [expect.stringMatching(report)] : []);
  });
});
