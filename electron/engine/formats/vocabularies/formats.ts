// Every format of vocabulary, and finding the one that a path holds.
import { refuse } from '../wording.ts';
import { athena } from './athena.ts';
import { filesAt } from './files.ts';
import type { Release } from './format.ts';
import { icd } from './icd.ts';
import { loinc } from './loinc.ts';
import { obo } from './obo.ts';
import { rf2 } from './rf2.ts';
import { rrf } from './rrf.ts';
import { termList } from './term-list.ts';

const FORMATS = [athena, rrf, rf2, loinc, icd, obo];

/** Releases come with spreadsheets of their own, so a list of terms is looked for last. */
export async function releaseAt(path: string, held: DisposableStack): Promise<Release> {
  const files = await filesAt(path, held);
  const found = FORMATS.map((format) => format(files)).filter((release) => release !== undefined);
  if (found.length > 1)
    refuse(
      `There are several vocabularies here, in ${found.map((release) => release.files[0].name).join(' and ')}. Import one at a time.`,
    );
  return found[0] ?? termList(files);
}
