import { MAX_FILE_BYTES } from '../limits.ts';
import { opensWith } from '../output/file-opening.ts';
import type { Answer, Reader, TextProbe } from '../reader.ts';
import { refuse } from '../wording.ts';
import type { Writer } from '../writer.ts';
import { findLayout } from './layout.ts';
import { readConll } from './read.ts';
import { conllDocument } from './write.ts';

function byLayout({ file, declared }: TextProbe): Answer {
  const layout = findLayout(file.opening, declared === 'conll' || file.content.extension === 'tsv');
  if (layout)
    return {
      read: async ({ source, collector }) =>
        readConll(source.id, (await file.whole(MAX_FILE_BYTES, 'CoNLL')).text, layout, collector),
    };
  if (declared !== 'conll') return false;
  if (file.opening.trim() === '') refuse('It is empty.');
  refuse('It is not CoNLL: it has no column of tags such as O and B-drug.');
}

export const conllReader: Reader = {
  name: 'conll',
  description: 'CoNLL',
  label: 'CoNLL',
  extensions: /^(?:conll.*|iob[12]?|bio|bioes|iobes|bilou|bmes)$/,
  recognise: (probe) => probe.source.format === 'conll' && byLayout(probe),
  guess: byLayout,
};

export const conllWriter: Writer = {
  name: 'conll',
  label: 'CoNLL',
  use: 'One word to a line. It cannot hold overlapping entities.',
  holdsNotes: true,
  async *chunks(documents, { report }) {
    for await (const document of documents) yield conllDocument(document, report);
  },
  wrote: opensWith(/^-DOCSTART-\tid=\S*\tO\n/),
};
