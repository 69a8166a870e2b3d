// What a reader of vocabularies is.
import type { ReleaseFile } from './files.ts';
import type { Reading } from './reading.ts';

export interface Release {
  /** Such as "OMOP vocabularies from Athena". */
  description: string;
  /** Those that it reads, the main one first. */
  files: ReleaseFile[];
  /** A preview may stop once the sources and languages have been counted. */
  read(reading: Reading): Promise<void>;
}

/** Finds its release among the files. It refuses one whose main file is missing. */
export type VocabularyFormat = (files: ReleaseFile[]) => Release | undefined;
