// Tesseract's recogniser, on WebAssembly. Its core is used without tesseract.js, which downloads and caches.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { containerOf } from '../../file-kinds.ts';
import { refuse } from '../../wording.ts';
import type { Bitmap } from '../analysis/bitmap.ts';
import { clinicalWords } from './clinical-words.ts';

interface Api {
  Init(folder: null, languages: string, engine: number): number;
  IsValidWord(word: string): number;
  SetVariable(name: string, value: string): boolean;
  /** Reads the file `/input`. */
  SetImageFile(): number;
  Recognize(monitor: null): number;
  GetJSONText(): string;
}

interface Core {
  FS: { writeFile(path: string, bytes: Uint8Array): void };
  TessBaseAPI: new () => Api;
  destroy(api: Api): void;
}

export interface RecognisedWord {
  text: string;
  /** From 0 to 100. */
  confidence: number;
}

interface Result {
  blocks: { paragraphs: { lines: { words: RecognisedWord[] }[] }[] }[];
}

export interface Tesseract {
  /** Reads one line of print, which fills the picture. */
  read(line: Bitmap): RecognisedWord[];
  /** Whether it is in the first language's word list, or is clinical. */
  knows(word: string): boolean;
  isClinical(word: string): boolean;
}

const LSTM_ONLY = 1;
const RAW_LINE = '13';
const require = createRequire(import.meta.url);
const ENGLISH = require.resolve('@tesseract.js-data/eng/4.0.0_best_int/eng.traineddata.gz');

/** Tesseract goes on without a language that it cannot load, so each is tried alone. */
function addLanguage(core: Core, path: string, name: string): void {
  try {
    const bytes = readFileSync(path);
    core.FS.writeFile(`${name}.traineddata`, containerOf(bytes) === 'gzip' ? gunzipSync(bytes) : bytes);
    if (path === ENGLISH) return;
    const trial = new core.TessBaseAPI();
    const status = trial.Init(null, name, LSTM_ONLY);
    core.destroy(trial);
    if (status === 0) return;
  } catch {
    // A file of another kind can make the library abort.
  }
  refuse(`${basename(path)} is not a language file for Tesseract 4 or 5, or is damaged.`);
}

/** English comes last, and is used for the words that the other languages read badly. */
export async function openTesseract(languageFiles: string[]): Promise<Tesseract> {
  // What it prints could quote a note. Its files are in memory, and never on the disk.
  const core: Core = await require('tesseract.js-core/tesseract-core-relaxedsimd-lstm')({
    print() {},
    printErr() {},
  });
  const paths = [...languageFiles, ENGLISH];
  const names = paths.map((_, at) => `language${at}`);
  for (const [at, path] of paths.entries()) addLanguage(core, path, names[at]);
  const api = new core.TessBaseAPI();
  if (api.Init(null, names.join('+'), LSTM_ONLY) !== 0) refuse('The files for text recognition are damaged.');
  api.SetVariable('tessedit_pageseg_mode', RAW_LINE);
  api.SetVariable('tessedit_do_invert', '0');
  api.SetVariable('user_defined_dpi', '200');
  function read({ pixels, width, height }: Bitmap): RecognisedWord[] {
    core.FS.writeFile('/input', Buffer.concat([Buffer.from(`P5 ${width} ${height} 255\n`), pixels]));
    api.SetImageFile();
    api.Recognize(null);
    const { blocks }: Result = JSON.parse(api.GetJSONText());
    return blocks
      .flatMap(({ paragraphs }) => paragraphs.flatMap(({ lines }) => lines.flatMap(({ words }) => words)))
      .map(({ text, confidence }) => ({
        text: text.trim().replace(/[‘’]/g, "'").replace(/[“”]/g, '"'),
        confidence,
      }))
      .filter(({ text }) => text !== '');
  }
  const clinical = clinicalWords();
  const isClinical = (word: string): boolean =>
    clinical.has(word.toLowerCase()) || clinical.has(word.toLowerCase().replace(/e?s$/, ''));
  return { read, isClinical, knows: (word) => isClinical(word) || api.IsValidWord(word) !== 0 };
}
