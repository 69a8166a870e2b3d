// How a name is indexed. Stored vocabularies depend on these, so they never change.
import { crc32 } from 'node:zlib';

export const hashOf = (text: string): number => crc32(text) | 0;

/** An id in the search table is the number of the key's words times this, plus the name's id. */
export const IDS_FOR_A_LENGTH = 2 ** 32;

export const tablePrefix = (id: number): string => `vocabulary_${id}`;
