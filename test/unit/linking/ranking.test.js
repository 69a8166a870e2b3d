// What is learned about near names, on an invented vocabulary of eponyms.
import { describe, expect, it } from 'vitest';
import { SURE_SCORE } from '../../../electron/contract/concepts/links.ts';
import { fromBrackets } from '../../../electron/engine/clinical/brackets.ts';
import { learnedLinker } from '../../../electron/engine/linking/learned-linker.ts';
import { MemoryVocabulary } from '../../../electron/engine/linking/vocabulary/in-memory.ts';

const SYLLABLES = 'bor dak fen gil hup jor kem lun mip nog pur rix'.split(' ');
const [UNSEEN, ...EPONYMS] = SYLLABLES.flatMap((first) => SYLLABLES.map((second) => `${first}${second}t`));
const nameOf = (eponym) => `${eponym} storage dystrophy`;
const conceptOf = (name, kind) => ({
  code: name,
  name,
  kind,
  synonyms: [],
  parents: [],
  codes: [],
  broaderCodes: [],
});
const OTHERS = [
  'hypertension',
  'wexley hyperkalemia',
  'wexley ataxia type 1',
  'wexley liver cyst',
  'urethral web',
];
const CONCEPTS = [
  ...[...[UNSEEN, ...EPONYMS].map(nameOf), ...OTHERS].map((name) => conceptOf(name, 'problem')),
  conceptOf('zolpex storage powder', 'drug'),
];
const vocabulary = new MemoryVocabulary('own', 1, CONCEPTS);

function noteOf(marked, ...codes) {
  return { ...fromBrackets(marked), codes: codes.map((code) => [{ vocabulary: '', code }]) };
}
/** Annotators call each by a shorter name, which the rules would not link. */
const notesCoded = (codeOf) =>
  EPONYMS.map((eponym, at) => noteOf(`Has [[${eponym} ${SYLLABLES[at % 12]}osis]].`, codeOf(eponym, at)));

function linksIn(linker, marked) {
  const { text, spans } = fromBrackets(marked);
  return linker.link(text, spans, (label) => label).at(-1);
}
const asked = `[[${UNSEEN} wasting]]`;

describe('where the coded notes show that a near name is right', () => {
  const notes = notesCoded(nameOf);
  const linker = learnedLinker([vocabulary], notes);

  it('links a wording and a concept that they never had, as doubtful', () => {
    const [link] = linksIn(linker, asked);
    expect(link.code).toBe(nameOf(UNSEEN));
    expect(link.score).toBeLessThan(SURE_SCORE);
  });

  it('keeps the wordings that were hidden in training', () =>
    expect(linksIn(linker, `[[${EPONYMS[0]} borosis]]`)).toMatchObject([
      { code: nameOf(EPONYMS[0]), score: 1 },
    ]));

  it.each([
    '[[pulmonary hypertension]]',
    '[[wexley hypokalemia]]',
    '[[wexley ataxia type 2]]',
    '[[wexley kidney cyst]]',
    '[[ureteral web]]',
    '[[zolpex wasting]]',
    `[[${UNSEEN} wasting|drug]]`,
    `[[${UNSEEN} wasting|test]]`,
    `[[family history of ${UNSEEN} wasting]]`,
    `[[${UNSEEN} screening]]`,
    `the ${asked} clinic`,
  ])('leaves %s unlinked', (marked) => {
    const given = linksIn(linker, marked).map(({ code }) => code);
    expect(given).toEqual([]);
  });

  it('ranks only the learned concepts of a vocabulary too large for memory', () => {
    const large = Object.assign(new MemoryVocabulary('own', 1, CONCEPTS), { size: 5e6 });
    const own = learnedLinker([large], notes);
    expect(linksIn(own, `[[${EPONYMS[0]} wasting]]`)).toMatchObject([{ code: nameOf(EPONYMS[0]) }]);
    expect(linksIn(own, asked).map(({ code }) => code)).not.toContain(nameOf(UNSEEN));
  });
});

it('gives no near name where the notes are few, or show it to be wrong', () => {
  expect(linksIn(learnedLinker([vocabulary], notesCoded(nameOf).slice(0, 30)), asked)).toEqual([]);
  const elsewhere = notesCoded((_, at) => `X${at}`);
  expect(linksIn(learnedLinker([vocabulary], elsewhere), asked)).toEqual([]);
});

it('chooses among the codes of a learned wording by its label', () => {
  const notes = [noteOf('[[zinc|test]]', 'T1'), noteOf('[[zinc|test]]', 'T1'), noteOf('[[zinc|drug]]', 'D1')];
  const linker = learnedLinker([vocabulary], notes);
  expect(['test', 'drug'].map((label) => linksIn(linker, `[[zinc|${label}]]`)[0].code)).toEqual(['T1', 'D1']);
});
