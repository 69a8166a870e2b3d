import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { writeDocuments } from '../../../electron/engine/formats/write.ts';
import { describeWithSharedData, scratchFolder, sharedData } from '../../support/shared.js';
import { documentsOf, mentionsOf, readAll } from './support.js';

const collapsed = (text) => text.replace(/\s+/g, ' ').trim();

function unpacked(name) {
  const path = join(sharedData, 'labelled', name);
  if (!name.includes('.tar.')) return path;
  const folder = scratchFolder();
  execFileSync('tar', ['-xf', path, '-C', folder]);
  return folder;
}

describeWithSharedData('awkward files', () => {
  it.each([
    'crlf-offsets-count-lf',
    'lf-offsets-count-crlf',
    'bom-in-both',
    'emoji',
    'encodings',
    'fragments-and-relations',
    'empty-notes',
    'conll-iob1',
    'conll-bioes',
    'i2b2-2010-spaces',
    'i2b2-2012-ampersand',
    'report-export',
  ])('%s', async (name) => {
    const { documents } = JSON.parse(readFileSync(join(sharedData, 'awkward/expected.json'), 'utf8'))[name];
    const items = await readAll(join(sharedData, 'awkward', name));
    expect(documentsOf(items).map(({ id, text }) => [id, collapsed(text)])).toEqual(
      documents.map(({ id, text }) => [id ?? expect.any(String), collapsed(text)]),
    );
    expect(
      documentsOf(items).map((document) =>
        document.spans ? mentionsOf({ documents: [{ document, origin: {} }] }) : [],
      ),
    ).toEqual(documents.map(({ entities }) => entities.map(({ label, text }) => `${label}:${text}`)));
  });
});

describeWithSharedData('public corpora', () => {
  it.each([
    ['maccrobat.tar.xz', 200, [25189, 25188, 1, 0], 'brat'],
    ['chia.tar.gz', 1650, [36835, 36685, 115, 35], 'brat'],
    ['phee.tar.gz', 4827, [30310, 30246, 47, 17], null],
    // The 793 abstracts, and the licence beside them.
    ['ncbi-disease/pubtator', 794, [6892, 6891, 1, 0], null],
    ['ncbi-disease/conll', 3, [6881, 6881, 0, 0], null],
    ['bc5cdr/pubtator', 1500, [28785, 28785, 0, 0], null],
    ['bc5cdr/conll/devel.tsv', 1, [9593, 9593, 0, 0], null],
    ['wikigold.conll', 145, [3558, 3558, 0, 0], 'conll'],
  ])(
    'accounts for every span of %s',
    async (name, count, tally, format) => {
      const items = await readAll(unpacked(name));
      const documents = documentsOf(items);
      const total = (key) => items.reduce((sum, item) => sum + item.spans[key], 0);
      expect(documents).toHaveLength(count);
      expect(['read', 'kept', 'repaired', 'dropped'].map(total)).toEqual(tally);
      expect(documents.flatMap(({ spans }) => spans ?? [])).toHaveLength(tally[1] + tally[2]);
      if (!format) return;

      const out = join(scratchFolder(), `out.${format}`);
      await writeDocuments(format, documents, out);
      const back = documentsOf(await readAll(out));
      const essence = ({ id, text, spans }) =>
        format === 'brat'
          ? [id, text, spans.map((span) => JSON.stringify(span)).sort()]
          : [id, spans.map(({ start, end, label }) => label + text.slice(start, end).replace(/\s/g, ''))];
      expect(back.map(essence)).toEqual(documents.map(essence));
    },
    120_000,
  );
});
