import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { IdMap } from '../../../electron/engine/formats/vocabularies/id-map.ts';
import { nameKey } from '../../../electron/engine/linking/name-key.ts';
import { standardCode } from '../../../electron/engine/linking/vocabulary/codes.ts';
import { withAncestors, withDescendants } from '../../../electron/engine/linking/vocabulary/hierarchy.ts';
import { MemoryVocabulary } from '../../../electron/engine/linking/vocabulary/in-memory.ts';
import { equivalentsIn } from '../../../electron/engine/linking/vocabulary/join.ts';
import { searchConcepts } from '../../../electron/engine/linking/vocabulary/search.ts';
import { runCommand } from '../../support/command.js';
import { writeFiles } from '../../support/notes.js';
import { athenaFiles, importer, lines } from '../../support/formats/vocabulary-files.js';
import { newWorkspace } from '../../support/workspace.js';

const imported = importer();
const { vocabulary: stored } = await imported({
  'terms.csv': lines(
    'code,term,synonyms,parent,ICD-10-CM',
    'c,Acute left heart failure,,b,I50.1',
    'b,Heart failure,Cardiac failure|HF,a,I50',
    'a,Heart disease,,,',
    'd,Failing heart pump,,a,I50.1',
    'x,Loop 2.5,,y,',
    'y,Other loop,,x,',
  ),
});
const inMemory = new MemoryVocabulary(
  'm',
  1,
  [...'cbadxy'].map((code) => stored.concept(code)),
);

describe.each([
  ['a stored vocabulary', stored],
  ['one in memory', inMemory],
])('%s', (_, vocabulary) => {
  const found = (words) => searchConcepts(vocabulary, words, 10).map(({ code }) => code);

  it('finds names by their keys and their words', () => {
    expect(vocabulary.named(nameKey('failures, cardiac'))).toEqual([
      { text: 'Cardiac failure', key: 'cardiac failure', code: 'b', isPreferred: false, role: 'synonym' },
    ]);
    expect(vocabulary.namesWith(['heart', 'failure'], 1).map(({ text }) => text)).toEqual(['Heart failure']);
    expect(Object.fromEntries(vocabulary.words())).toMatchObject({ heart: 4, failure: 3, 2.5: 1 });
    expect([vocabulary.size, [...vocabulary.names()].length]).toEqual([8, 8]);
  });

  it('searches by code, name, words and their beginnings', () => {
    expect(['i501', 'hf', 'heart failure', 'fail hea', '2.5', '2 5', '"* OR', '?'].map(found)).toEqual([
      ['c', 'd'],
      ['b'],
      ['b', 'c'],
      ['b', 'd', 'c'],
      ['x'],
      [],
      [],
      [],
    ]);
  });

  it('walks the hierarchy, even round a loop', () => {
    expect(withDescendants(vocabulary, ['a'])).toEqual(new Set('abcd'));
    expect([...withAncestors(vocabulary, ['x'])]).toEqual(['x', 'y']);
    expect(vocabulary.roots(5)).toEqual(['a']);
  });

  it("is joined to WHO's ICD-10 only with a shared name", () => {
    const joined = (name) =>
      equivalentsIn(vocabulary, { name, synonyms: [], codes: [{ system: 'ICD10', code: 'I50' }] }).length;
    expect(['Cardiac failure', 'Weak heart'].map(joined)).toEqual([1, 0]);
  });

  it('is joined by a code that several concepts claim only with a shared name', () => {
    const joined = (name, code) =>
      equivalentsIn(vocabulary, { name, synonyms: [], codes: [{ system: 'ICD-10-CM', code }] }).map(
        (same) => same.code,
      );
    expect([
      joined('Weak heart', 'I50'),
      joined('Weak heart', 'I501'),
      joined('Failing heart pump', 'I501'),
    ]).toEqual([['b'], [], ['d']]);
  });
});

it('gives each system and code one spelling', () => {
  const written = [
    ['icd-10-cm', 'e119'],
    ['MSH', 'MESH:d003924'],
    ['ICD9CM', 'E8120'],
    ['SNOMEDCT_US_2031_03_01', '1'],
    ['Ours', 'a1'],
  ];
  expect(written.map((pair) => Object.values(standardCode(...pair)).join(' '))).toEqual([
    'ICD10CM E11.9',
    'MeSH D003924',
    'ICD9CM E812.0',
    'SNOMED 1',
    'Ours a1',
  ]);
});

it('keeps many ids apart', () => {
  const [ids, map] = [Array.from({ length: 20_000 }, (_, at) => String(at)), new IdMap()];
  ids.forEach((id, at) => map.set(id, at + 1));
  expect([ids.filter((id, at) => map.get(id) !== at + 1), map.get('01')]).toEqual([[], 0]);
});

it('imports, lists, searches, shows and deletes from the command line', async () => {
  const variables = { CHARTMARK_WORKSPACE: newWorkspace().access.path };
  const command = async (...words) =>
    JSON.parse((await runCommand(['vocabulary', ...words, '--json'], variables)).stdout);
  const path = join(writeFiles(athenaFiles), 'CONCEPT.csv');
  expect(await command('import', path, '--preview')).toMatchObject({
    description: 'OMOP vocabularies from Athena',
  });
  expect(await command('import', path, '--name', 'omop', '--source', 'SNOMED,ICD10CM')).toMatchObject({
    concepts: 5,
  });
  expect((await command('list')).map(({ name }) => name)).toEqual(['core', 'omop']);
  expect(await command('search', 'omop', 'weak', 'heart')).toMatchObject([
    { code: '2', name: 'Heart failure', matched: 'Weak heart' },
  ]);
  expect((await command('show', 'core', 'I50')).equivalents).toMatchObject([
    { vocabulary: 'omop', code: '3' },
  ]);
  expect(await command('delete', 'omop', '--yes')).toEqual({ deleted: 'omop' });
  expect((await command('search', 'omop', 'heart')).error.code).toBe('not-found');
});
