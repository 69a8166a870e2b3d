// Every way in runs the same steps, and only stale steps run again.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { fromBrackets } from '../../../electron/engine/clinical/brackets.ts';
import { builtInRules } from '../../../electron/engine/clinical/built-in-rules.ts';
import { Rulebook } from '../../../electron/engine/clinical/rulebook.ts';
import { addLabel } from '../../../electron/engine/store/annotation/labels.ts';
import { corpusId } from '../../../electron/engine/store/corpora.ts';
import { noteOf } from '../../../electron/engine/store/documents.ts';
import { entitiesOf } from '../../../electron/engine/store/spans.ts';
import { DocumentTagger } from '../../../electron/engine/taggers/document-tagger.ts';
import { correctFact } from '../../../electron/engine/workflows/annotation/corrections.ts';
import { editAnnotations } from '../../../electron/engine/workflows/annotation/edit.ts';
import { runSteps, steps } from '../../../electron/engine/workflows/pipeline/pipeline.ts';
import { countStale, currentEntities } from '../../../electron/engine/workflows/pipeline/stored-notes.ts';
import { writeFiles } from '../../support/notes.js';
import { scratchFolder } from '../../support/shared.js';
import { notesFile } from '../../support/ward-notes.js';
import { exported, newWorkspace, parseLines, run } from '../../support/workspace.js';

const MARKED = `Family history: Her father had [[colon cancer]].

Past surgical history: [[Appendectomy|treatment]] in 1994.

Assessment: Possible [[pneumonia]]. She denies [[chest pain]]. She is not taking [[warfarin|treatment]].

Plan: Stop [[ibuprofen|treatment]]. Order a [[chest X-ray|test]] tomorrow.`;
const { text, spans } = fromBrackets(MARKED);
const FIRST_STEPS = steps.map((step) => ({ ...step }));
const NAMES = ['sections', 'assertion', 'status and time', 'link', 'values'];

const jsonLines = (note) => join(writeFiles({ 'notes.jsonl': JSON.stringify(note) }), 'notes.jsonl');

afterEach(() => {
  vi.restoreAllMocks();
  steps.splice(0, steps.length, ...FIRST_STEPS.map((step) => ({ ...step })));
});

it('gives the same facts for the same spans in tag, extract, import and the editor', async () => {
  const workspace = newWorkspace();
  const bare = jsonLines({ id: 'a', text });
  const out = join(scratchFolder(), 'tagged.jsonl');
  await run(workspace, { kind: 'tag', paths: [bare], format: 'jsonl', out });
  const [tagged] = parseLines(readFileSync(out, 'utf8'));
  const found = tagged.entities.map(({ start, end, label }) => ({ start, end, label }));

  await run(workspace, { kind: 'import', corpus: 'edited', paths: [bare] });
  for (const label of new Set(found.map((span) => span.label)))
    addLabel(workspace, corpusId(workspace, 'edited'), label);
  for (const span of found.toReversed()) editAnnotations(workspace, 1, { add: [span], finished: true });
  await run(workspace, { kind: 'extract', corpus: 'edited' });
  const annotated = jsonLines({ id: 'a', text, entities: found });
  await run(workspace, { kind: 'import', corpus: 'imported', paths: [annotated] });

  // Only a model has a confidence, or knows which treatments are drugs.
  const factsOf = ({ entities }) => entities.map((one) => ({ ...one, confidence: 1, isDrug: undefined }));
  const [extracted] = await exported(workspace, { corpus: 'edited', model: 'starter' });
  expect(extracted.entities).toEqual(tagged.entities);
  for (const corpus of ['edited', 'imported'])
    expect((await exported(workspace, { corpus })).map(factsOf)).toEqual([factsOf(tagged)]);
  expect(tagged.entities).toEqual(
    expect.arrayContaining(
      [
        { text: 'colon cancer', section: 'Family history', assertion: 'associated_with_someone_else' },
        { text: 'Appendectomy', historical: true },
        { text: 'chest pain', assertion: 'absent' },
        { text: 'ibuprofen', status: 'stopped' },
      ].map((facts) => expect.objectContaining(facts)),
    ),
  );
});

it('gives what the rules are scored on, and leaves the spans that it was given as they were', () => {
  const rulebook = new Rulebook(builtInRules);
  expect(runSteps(rulebook, { text, spans }).spans).toEqual(rulebook.applyRules(text, spans));
  expect(spans).toEqual(fromBrackets(MARKED).spans);
});

describe('a stored note', () => {
  const layerId = 1;
  let workspace;
  let note;

  const stored = () => entitiesOf(workspace, layerId, note.id);
  const stepNamed = (name) => steps.find((step) => step.name === name);

  /** The steps that `work` runs, in order. */
  async function stepsRunBy(work) {
    const spies = steps.map((step) => vi.spyOn(step, 'run'));
    await work();
    const names = steps
      .flatMap(({ name }, at) => spies[at].mock.invocationCallOrder.map((order) => ({ name, order })))
      .sort((a, b) => a.order - b.order)
      .map(({ name }) => name);
    for (const spy of spies) spy.mockRestore();
    return names;
  }

  const catchUp = (request) => stepsRunBy(() => run(workspace, { kind: 'rules', ...request }));

  beforeEach(async () => {
    workspace = newWorkspace();
    await run(workspace, { kind: 'import', corpus: 'c', paths: [notesFile([['a', '1', MARKED]])] });
    note = noteOf(workspace, 1);
  });

  it('is left alone while no step has changed', async () => {
    expect(await stepsRunBy(() => currentEntities(workspace, layerId, note))).toEqual([]);
    expect(await catchUp()).toEqual([]);
  });

  it('keeps its sections, with the stamp that it had before the steps had versions', async () => {
    workspace.sql('DELETE FROM step_versions').run();
    workspace.sql('UPDATE covered SET rules = ?').run(crc32('2', crc32(JSON.stringify(builtInRules))));
    expect(await catchUp()).toEqual(NAMES.slice(1));
  });

  it.each(NAMES.slice(0, 3))(
    'is read again from "%s" on when that changes, and keeps its corrections',
    async (name) => {
      const correct = (at, fact, value) =>
        correctFact(workspace, note, { pieces: [[spans[at].start, spans[at].end]] }, fact, value);
      correct(2, 'assertion', 'present');
      correct(5, 'assertion', 'absent');
      correct(6, 'status', 'active');
      const before = stored();
      workspace.sql("UPDATE spans SET historical = 0, status = 'held' WHERE status IS NOT NULL").run();
      stepNamed(name).version++;
      const due = NAMES.slice(NAMES.indexOf(name));

      expect(countStale(workspace)).toBe(1);
      const shown = () => expect(currentEntities(workspace, layerId, note)).toEqual(before);
      expect(await stepsRunBy(shown)).toEqual(due);
      expect(await catchUp()).toEqual(due);
      expect(stored()).toEqual(before);
      expect(countStale(workspace)).toBe(0);
    },
  );

  it('gets a later step alone when that is added, and again when its version or its input changes', async () => {
    let input = 1;
    const mark = ({ note: { spans: own } }) =>
      own.forEach((span) => (span.heading = `${span.assertion} ${input}`));
    steps.push({ name: 'later', version: 1, dependsOn: () => input, run: mark });
    expect(await catchUp()).toEqual(['later']);
    input = 2;
    expect(await catchUp()).toEqual(['later']);
    stepNamed('later').version++;
    expect(await catchUp()).toEqual(['later']);
    expect(await catchUp()).toEqual([]);
    expect(stored()[3]).toMatchObject({ assertion: 'absent', heading: 'absent 2' });
  });

  it('is not tagged again when the rules or a step change', async () => {
    const tag = vi.spyOn(DocumentTagger.prototype, 'tag');
    await run(workspace, { kind: 'extract', corpus: 'c' });
    expect(await catchUp({ rules: { ...builtInRules, sections: [] } })).toEqual([...NAMES, ...NAMES]);
    stepNamed('status and time').version++;
    expect(await catchUp()).toEqual([
      'status and time',
      'link',
      'values',
      'status and time',
      'link',
      'values',
    ]);
    expect(tag).toHaveBeenCalledOnce();
    const [{ entities }] = await exported(workspace, { corpus: 'c', model: 'starter' });
    expect(entities[0]).toMatchObject({ text: 'colon cancer' });
    expect(entities.filter(({ section }) => section)).toEqual([]);
  });
});
