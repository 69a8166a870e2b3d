/** One document's sentences, each a list of tokens as they are written. */
export type TokenisedDocument = string[][];

/** Streams a corpus from its start, in the same order each time that it is called. */
export type TokenisedCorpus = () => Iterable<TokenisedDocument>;
