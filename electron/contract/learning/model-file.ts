export const MODEL_EXTENSION = '.chartmark';

export const MODEL_FILE_WARNING =
  'A model that learned from notes may hold patient data. Its vocabulary can include names and rare words, and its ' +
  'fingerprint of each note shows, to anyone who has that note, that it was used. The file is not encrypted.';

/** What a model is called when it is imported from a file of this name. */
export function modelNameOf(fileName: string): string {
  return fileName.replace(/\.chartmark$/i, '');
}
