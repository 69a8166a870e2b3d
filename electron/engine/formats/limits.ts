export const MAX_NOTE_CHARACTERS = 20_000_000;
/** For a file that is one note, so that its size alone is enough to refuse it. */
export const MAX_NOTE_BYTES = 20_000_000;
/** For a CoNLL, PubTator, brat or i2b2 annotation file. */
export const MAX_FILE_BYTES = 64_000_000;
/** For what must be held whole: a PDF, Word, RTF, HTML or XML file, an HL7 message, a JSON record, an archive in another. */
export const MAX_WHOLE_BYTES = 250_000_000;
/** For an archive, or a file that is read as a stream. */
export const MAX_STREAM_BYTES = 200_000_000_000;
/** An archive may unpack to this many times its size, and always to `leastBytes`. */
export const UNPACKING = { ratio: 200, leastBytes: 500_000_000 };
export const MAX_ARCHIVE_ENTRIES = 1_000_000;
/** Archives and documents inside each other. */
export const MAX_NESTING = 5;
/** For XML elements, JSON values and RTF groups. */
export const MAX_DEPTH = 500;
/** For the XML elements of a Word document, or the groups of an RTF one, which are all held in memory. */
export const MAX_MARKUP_PARTS = 2_000_000;
/** Higher, since real pages leave tags open. */
export const MAX_HTML_DEPTH = 5000;
/** A record's spans that quote no text may be this many times as long as its note in all, and always `leastCharacters`. */
export const UNQUOTED = { ratio: 100, leastCharacters: 1_000_000 };
/** For one patient in a message, since they are read again for each of that patient's notes. */
export const MAX_PATIENT_IDS = 500;
export const MAX_SECONDS_FOR_A_DOCUMENT = 120;
/** For a scanned page, and for a picture on a PDF's page. */
export const MAX_PAGE_PIXELS = 70_000_000;
export const MAX_SCANNED_PAGES = 1000;
