// People's corrections of assertion, status and time, and how they pass to the longer entities of another layer.
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { fromBrackets } from '../../../electron/engine/clinical/brackets.ts';
import { builtInRules } from '../../../electron/engine/clinical/built-in-rules.ts';
import { overridesOf, saveImportedFacts } from '../../../electron/engine/store/annotation/overrides.ts';
import { ensureCorpus } from '../../../electron/engine/store/corpora.ts';
import { headingsOf } from '../../../electron/engine/store/documents.ts';
import { annotationsOf, deleteLayer, ensureLayer } from '../../../electron/engine/store/layers.ts';
import { entitiesOf } from '../../../electron/engine/store/spans.ts';
import { piecesOf, spanText } from '../../../electron/engine/text/document.ts';
import { correctFact, disputesIn } from '../../../electron/engine/workflows/annotation/corrections.ts';
import { erase } from '../../../electron/engine/workflows/deletion/deletion.ts';
import { RecordFiler } from '../../../electron/engine/workflows/import/record-filer.ts';
import { addSpans } from '../../../electron/engine/workflows/pipeline/stored-notes.ts';
import { scratchFolder } from '../../support/shared.js';
import { newWorkspace, run } from '../../support/workspace.js';

const workspace = newWorkspace();
let corpora = 0;

/** One note in a corpus of its own, with a run that has the marked entities. `mark` adds a layer with others. */
function noteWith(marked) {
  const { text } = fromBrackets(marked);
  const corpus = `corpus ${++corpora}`;
  const corpusId = ensureCorpus(workspace, corpus);
  workspace.write(() =>
    new RecordFiler(workspace, corpusId).file({
      document: { id: 'n', text, spans: null, patient: corpus },
      origin: {},
      path: 'n.txt',
    }),
  );
  const [{ id }] = headingsOf(workspace, corpusId);
  let runs = 0;

  function mark(markings, key = { corpusId, kind: 'run', name: `model ${++runs}`, version: '' }) {
    const layerId = ensureLayer(workspace, key);
    const spans = [markings].flat().flatMap((own) => fromBrackets(own).spans);
    workspace.write(() => addSpans(workspace, layerId, { id, text }, spans));
    const entity = (words) =>
      entitiesOf(workspace, layerId, id).find((span) => spanText(text, span) === words);
    const correct = (words, fact, value) =>
      correctFact(workspace, { id, text }, { layerId, pieces: piecesOf(entity(words)) }, fact, value);
    return { layerId, entity, correct, disputed: () => disputesIn(workspace, layerId).entities };
  }
  return { id, text, corpus, corpusId, mark, first: mark(marked) };
}

describe('status and time', () => {
  const MARKED = 'She takes [[ibuprofen|treatment]] for [[gout]]. History of [[asthma]].';

  it('are corrected in every layer, outlast other rules and a new run, and are taken back', async () => {
    const { first, mark } = noteWith(MARKED);
    const before = mark(MARKED);
    first.correct('ibuprofen', 'status', 'held');
    first.correct('gout', 'historical', true);
    first.correct('asthma', 'historical', false);
    await run(workspace, { kind: 'rules', rules: { ...builtInRules, scopeEnds: [] } });
    for (const { entity } of [first, before, mark(MARKED)]) {
      expect(entity('ibuprofen')).toMatchObject({ status: 'held', statusBy: 'person', assertedBy: 'rules' });
      expect(entity('gout')).toMatchObject({ historical: true, historicalBy: 'person' });
      expect([entity('asthma').historical, entity('asthma').historicalBy]).toEqual([undefined, 'person']);
    }
    await run(workspace, { kind: 'rules', rules: builtInRules });
    before.correct('ibuprofen', 'status', null);
    before.correct('asthma', 'historical', null);
    expect([first.entity('ibuprofen').status, first.entity('ibuprofen').statusBy]).toEqual([
      'active',
      undefined,
    ]);
    expect([first.entity('asthma').historical, first.entity('asthma').historicalBy]).toEqual([
      true,
      undefined,
    ]);
  });

  it('a problem takes no status, from a person or from a layer that has its words as a treatment', () => {
    const { first, mark, id, text } = noteWith('She has an [[ileostomy|treatment]].');
    const other = mark('She has an [[ileostomy]].');
    expect(() => other.correct('ileostomy', 'status', 'planned')).toThrow('Only a drug');
    expect(() => correctFact(workspace, { id, text }, { pieces: [[3, 99]] }, 'historical', true)).toThrow(
      'within the note',
    );
    first.correct('ileostomy', 'status', 'planned');
    expect([first, other].map(({ entity }) => entity('ileostomy').status)).toEqual(['planned', undefined]);
  });

  it('a status follows a corrected assertion', () => {
    const { first } = noteWith('She takes [[ibuprofen|treatment]].');
    first.correct('ibuprofen', 'assertion', 'absent');
    expect(first.entity('ibuprofen').status).toBe('not-taken');
  });

  it('can be given in a note that the rules cannot read', () => {
    const { first } = noteWith(
      'La paciente no tiene fiebre ni dolor, y ya no toma la [[metformina|treatment]] por las mañanas porque le sienta mal.',
    );
    expect(first.entity('metformina').status).toBeUndefined();
    first.correct('metformina', 'status', 'stopped');
    expect([first.entity('metformina').status, first.entity('metformina').assertion]).toEqual([
      'stopped',
      undefined,
    ]);
  });

  it("a file's hold for the annotations alone, and give way to a person's", () => {
    const { first, mark, id, corpusId } = noteWith(MARKED);
    const [drug, , asthma] = fromBrackets(MARKED).spans;
    const said = [
      { ...drug, status: 'stopped', historical: true },
      { ...asthma, historicalBy: 'file' },
    ];
    expect([saveImportedFacts(workspace, id, said), saveImportedFacts(workspace, id, said)]).toEqual([
      true,
      false,
    ]);
    const { entity } = mark(MARKED, annotationsOf(corpusId));
    expect(entity('ibuprofen')).toMatchObject({ status: 'stopped', statusBy: 'file', historical: true });
    expect([entity('asthma').historical, entity('asthma').historicalBy]).toEqual([undefined, 'file']);
    first.correct('ibuprofen', 'status', 'held');
    expect(entity('ibuprofen').status).toBe('held');
    first.correct('ibuprofen', 'status', null);
    expect([entity('ibuprofen').status, first.entity('ibuprofen').status]).toEqual(['stopped', 'active']);
  });

  it('are erased with the patient', () => {
    const { first, id, corpus } = noteWith(MARKED);
    first.correct('ibuprofen', 'status', 'held');
    first.correct('gout', 'historical', true);
    expect(overridesOf(workspace, id, true)).toHaveLength(2);
    erase(workspace, { kind: 'patient', name: corpus });
    expect(overridesOf(workspace, id, true)).toEqual([]);
  });
});

describe('a correction of other words of the same mention', () => {
  it.each([
    ['He has chest [[pain]].', 'He has [[chest pain]].', true],
    ['He has [[pain]] in the left knee.', 'He has [[pain in the left knee]].', true],
    ['He has [[diabetes]] mellitus type 2.', 'He has [[diabetes mellitus type 2]].', true],
    ['He has a [[diabetic]] foot [[ulcer]].', 'He has a [[diabetic foot ulcer]].', true],
    ['He had a liver [[biopsy|treatment]].', 'He had a [[liver biopsy|test]].', true],
    ['He has [[chest pain]].', 'He has chest [[pain]].', true],
    ['His [[sodium 131|test]] is known.', 'His [[sodium|test]] 131 is known.', true],
    ['He has a [[fear of cancer]].', 'He has a fear of [[cancer]].', false],
    ['He has a raised [[lipase|test]].', 'He has a [[raised lipase]].', false],
    ['He takes [[pain]] medication.', 'He takes [[pain medication|treatment]].', false],
    ['His [[insulin|treatment]] level was drawn.', 'His [[insulin level|test]] was drawn.', false],
    ['He had screening for [[cancer]].', 'He had [[screening for cancer|test]].', false],
    ['He has chest [[pain]].', '[[He has chest pain|complaint sentence]].', false],
    ['He has [[chest pain]].', 'He has [[chest]] pain.', false],
  ])('%s to %s: %s', (earlier, later, isCarried) => {
    const { first, mark, text } = noteWith(earlier);
    first.correct(spanText(text, fromBrackets(earlier).spans.at(-1)), 'assertion', 'conditional');
    // It does not depend on the layer in which it was made.
    deleteLayer(workspace, first.layerId);
    const { entity, disputed } = mark(later);
    const { assertion, assertedBy } = entity(spanText(text, fromBrackets(later).spans[0]));
    expect([assertion === 'conditional', assertedBy === 'person', disputed()]).toEqual([
      isCarried,
      isCarried,
      0,
    ]);
  });

  it('is changed and taken back with the longer entity', () => {
    const { first, mark, id } = noteWith('He takes [[metoprolol|drug]] succinate.');
    first.correct('metoprolol', 'status', 'held');
    const later = mark('He takes [[metoprolol succinate|treatment]].');
    const statuses = () => [first.entity('metoprolol').status, later.entity('metoprolol succinate').status];
    expect(statuses()).toEqual(['held', 'held']);
    later.correct('metoprolol succinate', 'status', 'stopped');
    expect(statuses()).toEqual(['stopped', 'stopped']);
    later.correct('metoprolol succinate', 'status', null);
    expect([statuses(), overridesOf(workspace, id, true)]).toEqual([['active', 'active'], []]);
  });

  it('is taken back from a shorter entity that shows it', () => {
    const { first, mark } = noteWith('He has [[chest pain]].');
    const shorter = mark('He has chest [[pain]].');
    first.correct('chest pain', 'historical', true);
    shorter.correct('pain', 'historical', false);
    shorter.correct('pain', 'historical', null);
    expect(shorter.entity('pain').historical).toBe(true);
    shorter.correct('pain', 'historical', null);
    expect(first.entity('chest pain').historicalBy).toBeUndefined();
  });

  it('gives way to what a person or a file said of the very words', () => {
    const { first, mark, id, corpusId } = noteWith('He has chest [[pain]].');
    const longer = 'He has [[chest pain]].';
    saveImportedFacts(workspace, id, [{ ...fromBrackets(longer).spans[0], assertion: 'hypothetical' }]);
    const [later, annotations] = [mark(longer), mark(longer, annotationsOf(corpusId))];
    const assertions = () => [later, annotations].map(({ entity }) => entity('chest pain').assertion);
    first.correct('pain', 'assertion', 'absent');
    expect(assertions()).toEqual(['absent', 'hypothetical']);
    later.correct('chest pain', 'assertion', 'possible');
    first.correct('pain', 'assertion', 'absent');
    expect(assertions()).toEqual(['possible', 'possible']);
  });

  it('stays with its own entity where one lies within another, or goes to the innermost', () => {
    const { first, mark } = noteWith('He has chest [[pain]] at rest.');
    first.correct('pain', 'assertion', 'absent');
    const outer = 'He has [[chest pain at rest]].';
    const nested = mark(['He has chest [[pain]] at rest.', outer]);
    const wider = mark(['He has [[chest pain]] at rest.', outer]);
    nested.correct('chest pain at rest', 'assertion', null);
    expect([nested.entity('pain').assertion, wider.entity('chest pain').assertion]).toEqual([
      'absent',
      'absent',
    ]);
    for (const { entity } of [nested, wider]) expect(entity('chest pain at rest').assertedBy).toBe('rules');
  });

  it('is left to a person where it is for only a part, or another disagrees', async () => {
    const { first, mark, corpus } = noteWith('She denies [[cancer]] [[pain]].');
    const later = mark('She denies [[cancer pain]].');
    const state = () => [
      later.entity('cancer pain').assertion,
      later.entity('cancer pain').assertedBy,
      later.disputed(),
    ];
    first.correct('cancer', 'assertion', 'present');
    expect(state()).toEqual(['absent', 'rules', 1]);
    first.correct('pain', 'assertion', 'present');
    expect(state()).toEqual(['present', 'person', 0]);
    first.correct('pain', 'assertion', 'possible');
    expect(state()).toEqual(['absent', 'rules', 1]);
    const out = join(scratchFolder(), 'out.csv');
    const { warnings } = await run(workspace, {
      kind: 'export',
      corpus,
      layerId: later.layerId,
      format: 'csv',
      out,
    });
    expect(warnings).toEqual([expect.stringContaining('disagree or are for only a part: 1 entity')]);

    later.correct('cancer pain', 'assertion', 'absent');
    expect(state()).toEqual(['absent', 'person', 0]);
    later.correct('cancer pain', 'assertion', null);
    expect(['cancer', 'pain'].map((words) => first.entity(words).assertion)).toEqual(['present', 'possible']);
  });
});
