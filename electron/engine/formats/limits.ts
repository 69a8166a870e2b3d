export const MAX_NOTE_CHARACTERS = 20_000_000;
/** Of a file that is one note, so that its size alone is enough to refuse it. */
export const MAX_NOTE_BYTES = 20_000_000;
/** Of a CoNLL, PubTator or brat annotation file. */
export const MAX_FILE_BYTES = 64_000_000;
