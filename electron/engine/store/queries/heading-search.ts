// Which notes' patient, date or type a word of a search stands for.
import { readingsOf } from '../../formats/dates.ts';
import { BLOCK_SIZE, blockOf } from '../blocks.ts';
import { BlockIndex } from '../block-index/block-index.ts';
import { noteIndex } from '../block-index/note-index.ts';
import { dayNumber } from './filter.ts';
import { patientsWithId } from '../patients/patient-identities.ts';
import type { Workspace } from '../workspace.ts';

/** One bit for each, in a byte. */
const MOST_HEADING_WORDS = 8;
/** Fewer characters begin too many ids and types to be meant as their start. */
const LEAST_START = 3;

const wordsOf = (text: string): string =>
  ` ${(text.toLowerCase().match(/[\p{L}\p{N}\p{M}]+/gu) ?? []).join(' ')} `;

function isInType(word: string, type: string): boolean {
  const sought = wordsOf(word);
  return (
    sought.trim() !== '' && wordsOf(type).includes(word.length < LEAST_START ? sought : sought.trimEnd())
  );
}

/** A year, a month as in 2024-03, or a day in any form and either order. As ranges of `dayNumber`. */
function daysOf(word: string): [first: number, last: number][] {
  const [, year, month] = /^((?:19|2\d)\d\d)(?:[-/](\d\d?)?[-/]?)?$/.exec(word) ?? [];
  if (year) return [[+year * 10_000 + +(month ?? 0) * 100, +year * 10_000 + +(month ?? 12) * 100 + 31]];
  return Object.values(readingsOf(word)).flatMap((day) => (day ? [[dayNumber(day), dayNumber(day)]] : []));
}

export const isDate = (typed: string): boolean => daysOf(typed).length > 0;

function notesOfPatient(workspace: Workspace, corpusId: number, word: string, isAlone: boolean): number[] {
  const forms = [...new Set([word, word.toUpperCase(), word.toLowerCase()])];
  const between = workspace
    .sql<number>(
      'SELECT id FROM documents INDEXED BY documents_by_patient WHERE corpus_id = ? AND patient BETWEEN ? AND ?',
    )
    .pluck();
  // Beside other words, 500 is more likely a dose than the start of an id.
  const ending = isAlone && word.length >= LEAST_START ? '\u{10FFFF}' : '';
  return [
    ...forms.map((form) => between.all(corpusId, form, form + ending)),
    ...forms
      .flatMap((form) => patientsWithId(workspace, form))
      .map((name) => between.all(corpusId, name, name)),
  ].flat();
}

/** For each block that has any, a byte for each note, with a bit set for each of the words that its heading has. */
export function headingMatches(
  workspace: Workspace,
  corpusId: number,
  blocks: number[],
  words: (string | null)[],
): Map<number, Uint8Array> {
  const matches = new Map<number, Uint8Array>();
  const bytesOf = (block: number): Uint8Array =>
    matches.getOrInsertComputed(block, () => new Uint8Array(BLOCK_SIZE));
  const sought = words
    .slice(0, MOST_HEADING_WORDS)
    .flatMap((word, at) =>
      word ? { word, bit: 1 << at, days: daysOf(word), types: new Map<string, boolean>() } : [],
    );
  for (const { word, bit } of sought)
    for (const id of notesOfPatient(workspace, corpusId, word, words.length === 1))
      bytesOf(blockOf(id))[id % BLOCK_SIZE] |= bit;
  for (const block of sought.length > 0 ? blocks : []) {
    const index = new BlockIndex(workspace, noteIndex, corpusId, block);
    const head = index.part('head');
    for (const { word, bit, days, types } of sought) {
      const fits = head.types.map((type) => types.getOrInsertComputed(type, () => isInType(word, type)));
      if (fits.includes(true)) {
        const bytes = bytesOf(block);
        index.part('types').forEach((code, slot) => (bytes[slot] |= fits[code] ? bit : 0));
      }
      for (const [first, last] of head.hasDates ? days : []) {
        const bytes = bytesOf(block);
        index.part('days').forEach((day, slot) => (bytes[slot] |= day >= first && day <= last ? bit : 0));
      }
    }
  }
  return matches;
}
