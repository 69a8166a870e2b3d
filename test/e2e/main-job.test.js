import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { expectAccessible } from './support/accessible.js';
import { regularNotes } from './support/notes.js';
import {
  createWorkspace,
  dropFiles,
  eventually,
  figuresIn,
  goTo,
  highlights,
  importFolder,
  inspectDialog,
  press,
  readReport,
  submitDialog,
  train,
  waitFor,
} from './support/steps.js';
import { describeInElectron, launchElectron } from './support/window.js';

// One user's sitting: each test starts where the one before it ended.
describeInElectron('the main job, through the window', () => {
  const training = regularNotes(60);
  const unseen = regularNotes(10, 100);
  let window, page;

  beforeAll(async () => {
    window = await launchElectron();
    page = window.page;
    await createWorkspace(page);
  });
  afterEach(() => expect(window.errors).toEqual([]));
  afterAll(() => window?.app.close());

  it('imports annotated notes, and reports an annotation file that has no text', async () => {
    writeFileSync(join(training.folder, 'orphan.ann'), 'T1\tproblem 0 5\tfever\n');
    const { figures } = await importFolder(window, training.folder, {
      Corpus: 'ward',
      Split: 'train: to learn from',
    });
    expect(figures).toMatchObject({ 'Records imported': '60', 'Files skipped': '1', Kept: '180' });
    await page.getByRole('button', { name: 'Show report' }).click();
    await eventually(() => page.getByRole('region', { name: 'Import report' }).innerText()).toContain(
      'orphan.ann',
    );
    await press(page, 'Done');

    await importFolder(window, unseen.folder, { Corpus: 'ward', Split: 'test: for final scores' });
    await page.getByText('70 records, 70 annotated').waitFor();
  });

  it('searches the records', async () => {
    await page.getByLabel('Search records').fill('"dry cough" insulin');
    await page.getByText('4 matches').waitFor();
    await expectAccessible(page);

    const ids = page.getByRole('listbox', { name: 'Records' }).locator('strong');
    await eventually(async () => (await ids.allInnerTexts()).sort()).toEqual([
      'note-003',
      'note-023',
      'note-043',
      'note-103',
    ]);
  });

  // On one thread, the training below gives the same result every time.
  it('takes a number of threads from the settings', async () => {
    await goTo(page, 'Settings');
    await page.getByLabel('Threads').fill('1');
    await page.getByLabel('Threads').press('Tab');
    await eventually(() => page.getByRole('region', { name: 'This computer' }).innerText()).toMatch(
      /with 1 thread\b/,
    );
    await expectAccessible(page);
  });

  it('trains word vectors', async () => {
    const figures = await train(page, 'Embeddings', { Name: 'ward-words', Width: 16, Epochs: 20 });
    expect(figures).toMatchObject({ Method: 'word2vec', Width: '16' });
    await page.getByLabel('Word', { exact: true }).fill('aspirin');
    const neighbours = page.getByRole('table', { name: 'Nearest in ward-words' }).getByRole('button');
    await eventually(() => neighbours.count()).toBe(10);
    await expectAccessible(page);
    for (const [tab, content] of [
      ['Coverage', 'Running words known'],
      ['Vectors', 'Vector'],
    ]) {
      await page.getByRole('tab', { name: tab }).click();
      await page.getByText(content, { exact: true }).waitFor();
      await expectAccessible(page);
    }
    for (const button of ['Import…', 'Export…']) await inspectDialog(page, button);
  });

  it('trains a tagger that scores full marks on the test split', async () => {
    const figures = await train(page, 'Models', {
      Recipe: 'stacked-crf',
      Embedding: 'ward-words',
      Name: 'tiny',
      Layers: 1,
      'Units per direction': 24,
      'Batch size': 8,
      'Learning rate': 0.02,
      'Most epochs': 8,
    });
    expect(figures).toMatchObject({
      Embedding: 'ward-words',
      'Units per direction': '24',
      'Validation F1': '100.0',
    });
    await page.getByRole('img', { name: 'Validation F1 by epoch' }).waitFor();

    for (const button of ['Tag files…', 'Import…', 'Extract…']) await inspectDialog(page, button);

    await press(page, 'Evaluate…');
    await expectAccessible(page);
    await submitDialog(page, {}, 'Evaluate');
    await waitFor(page.getByRole('table', { name: 'Scores by label' }));
    await expectAccessible(page);
    const { text } = await readReport(page);
    expect(text).toMatch(/All labels\s+30\s+30(\s+100\.0){6}/);
  });

  it('extracts, and opens a row of the table at its place in the note', async () => {
    await press(page, 'Extract…');
    await submitDialog(page, { Records: 'The test split (10)' }, 'Extract');
    await waitFor(page.getByRole('button', { name: 'Show entities' }));
    await press(page, 'Show entities');
    await page.getByRole('main').getByText('30 entities in 10 records').waitFor();

    await page.getByLabel('Filter by text').fill('COUGH');
    const rows = page.getByRole('listbox', { name: 'Entities' }).getByRole('option');
    await eventually(() => rows.count()).toBe(2);
    await rows.filter({ hasText: 'note-103' }).click();
    await eventually(() => highlights(page)).toEqual([
      'dry cough',
      '<problem>',
      'insulin',
      '<treatment>',
      'blood cultures',
      '<test · planned>',
    ]);
    expect(await page.locator('mark.current').innerText()).toBe('dry cough');
    expect(await page.getByRole('status', { name: 'Current entity' }).innerText()).toMatch(/\d+% confidence/);
  });

  it('exports the entities that pass the filter', async () => {
    const out = join(window.home, 'entities.jsonl');
    await press(page, 'Clear filters');
    await press(page, 'Close the record');
    await page.getByRole('checkbox', { name: 'treatment' }).uncheck();
    await press(page, 'Export…');
    await submitDialog(page, { Format: 'JSON Lines', 'Save as': out }, 'Export');
    expect((await readReport(page)).figures).toMatchObject({ Entities: '20' });

    const records = readFileSync(out, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const written = records.flatMap(({ id, entities }) => entities.map((entity) => ({ id, ...entity })));
    expect(written).toMatchObject(unseen.entities.filter(({ label }) => label !== 'treatment'));
  });

  it('exports the model with a warning, refuses half of the file, and imports the whole', async () => {
    const [whole, half] = ['copy', 'half'].map((name) => join(window.home, `${name}.chartmark`));
    await goTo(page, 'Models');
    await press(page, 'More for this model');
    await page.getByText('Export model…').click();
    expect(await page.getByRole('dialog').getByRole('note').innerText()).toContain('patient data');
    await expectAccessible(page);
    await submitDialog(page, { 'Save as': whole }, 'Export');
    await readReport(page);

    const bytes = readFileSync(whole);
    writeFileSync(half, bytes.subarray(0, bytes.length >> 1));
    await press(page, 'Import…');
    await submitDialog(page, { File: half }, 'Import');
    expect(await page.getByRole('main').getByRole('alert').innerText()).toContain('cut short');
    await page.getByRole('main').getByRole('button', { name: 'Dismiss' }).click();

    await dropFiles(page, [whole]);
    await submitDialog(page, {}, 'Import');
    await page.getByRole('main').getByRole('heading', { name: 'copy', exact: true }).waitFor();
    expect(await figuresIn(page.getByRole('main'))).toMatchObject({ 'Validation F1': '100.0' });
  });

  it('trains a small ELMo, and a tagger that mixes it with the word vectors', async () => {
    const elmo = await train(page, 'Embeddings', { Method: 'ELMo', Name: 'ward-elmo', Width: 16, Epochs: 1 });
    expect(elmo).toMatchObject({ Method: 'ELMo', Width: '16' });
    for (const button of ['Tune…', 'Train an embedding…']) await inspectDialog(page, button);

    const figures = await train(page, 'Models', {
      'Start from': 'Nothing',
      'Read words with': 'ELMo blended with word vectors (mixture)',
      ELMo: 'ward-elmo',
      'Word vectors': 'ward-words',
      Name: 'mixed',
      'Units per direction': 24,
      'Learning rate': 0.02,
      'Most epochs': 1,
    });
    expect(figures.Embedding).toBe('mix(ward-elmo,ward-words)');
    const weights = await page
      .getByRole('region', { name: 'Mixture weights' })
      .getByRole('progressbar')
      .evaluateAll((bars) => bars.map(({ value }) => value));

    await expectAccessible(page);
    expect(weights).toHaveLength(4);
    expect(weights.reduce((sum, weight) => sum + weight)).toBeCloseTo(1, 3);
    expect(new Set(weights).size).toBeGreaterThan(1);
  });
});
