/** Streams a corpus from its start, in the same order each time: documents, of sentences, of tokens as they are written. */
export type TokenisedCorpus = () => Iterable<string[][]>;
