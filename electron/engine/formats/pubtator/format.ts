import { MAX_FILE_BYTES } from '../limits.ts';
import type { Reader } from '../reader.ts';
import { looksLikePubTator, readPubTator } from './read.ts';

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
