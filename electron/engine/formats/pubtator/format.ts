import { MAX_FILE_BYTES } from '../limits.ts';
import type { Reader } from '../reader.ts';
import type { Writer } from '../writer.ts';
import { looksLikePubTator, readPubTator } from './read.ts';
import { pubTatorRecord } from './write.ts';

export const pubTatorReader: Reader = {
  name: 'pubtator',
  description: 'PubTator',
  label: 'PubTator',
  extensions: /^pubtator$/,
  recognise: ({ file, source, declared }) =>
    (declared === 'pubtator' || (!source.format && looksLikePubTator(file.opening))) && {
      read: async ({ collector }) =>
        readPubTator((await file.whole(MAX_FILE_BYTES, 'PubTator')).text, collector),
    },
};

export const pubTatorWriter: Writer = {
  name: 'pubtator',
  label: 'PubTator',
  use: 'Each record on two lines, followed by its entities and their codes.',
  holdsNotes: true,
  async *chunks(documents, writing) {
    for await (const document of documents) yield pubTatorRecord(document, writing);
  },
};
