import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { newWorkspace, run } from '../../support/workspace.js';
import { expectAccessible } from '../support/accessible.js';
import { regularNotes } from '../support/notes.js';
import { figuresIn, openWorkspace, press, submitDialog, train, waitFor } from '../support/steps.js';
import { describeInElectron, launchElectron } from '../support/window.js';

// Each test starts where the one before it ended.
describeInElectron('training from few notes, through the window', () => {
  let window, page;

  beforeAll(async () => {
    window = await launchElectron();
    page = window.page;
    const workspace = newWorkspace();
    await run(workspace, { kind: 'import', corpus: 'clinic', paths: [regularNotes(3, 10).folder] });
    await run(workspace, { kind: 'import', corpus: 'ward', paths: [regularNotes(3).folder] });
    await run(workspace, { kind: 'import', corpus: 'unseen', paths: [regularNotes(3, 20).folder] });
    await openWorkspace(page, workspace.access.path);
    await page.getByLabel('Corpus', { exact: true }).selectOption('ward');
  });
  afterEach(() => expect(window.errors).toEqual([]));
  afterAll(() => window?.app.close());

  it('starts auto from the starter model, and keeps the warning with the model', async () => {
    expect(await train(page, 'Models', { Name: 'plain', 'Most epochs': 1 })).toMatchObject({
      Recipe: 'auto',
      'Started from': 'starter',
      'Layers copied': 'All layers',
    });
    await page.getByRole('main').getByRole('note').getByText('too few annotations').waitFor();
  });

  it('pre-trains char-cnn on another corpus, with SGD at its own rate', async () => {
    const figures = await train(page, 'Models', {
      Corpus: 'ward',
      Recipe: 'char-cnn',
      Name: 'small',
      clinic: 'Train on it first',
      Optimiser: 'sgd',
      'Units per direction': 8,
      'Most epochs': 1,
      'Pre-training epochs': 1,
    });
    expect(figures).toMatchObject({
      'Started from': 'Nothing',
      'Trained first on': 'clinic',
      Decoder: 'softmax',
      'Learning rate': '0.04',
    });
    const unknown = await page.getByRole('table', { name: 'Unknown words' }).innerText();
    expect(unknown).toMatch(/Before clean-up\s+\d+ of \d+.*After clean-up\s+\d+ of \d+/s);
  });

  it('says why a source does not fit, and then estimates the score of one that does', async () => {
    const dialog = page.getByRole('dialog');
    await press(page, 'Train a model…');
    await submitDialog(page, { Recipe: 'stacked-crf', 'Start from': 'small' }, 'Train');
    expect(await dialog.getByRole('alert').innerText()).toContain('it reads characters');

    await dialog.getByLabel('Estimate its score').check();
    await dialog.getByText('Advanced settings').click();
    await dialog.getByLabel('Time decay').check();
    await expectAccessible(page);

    const fields = {
      Corpus: 'unseen',
      Recipe: 'char-cnn',
      'Start from': 'small',
      'Layers to copy': 'The BiLSTM only',
    };
    await submitDialog(page, { ...fields, clinic: 'Train on it alongside', 'Most epochs': 1 }, 'Train');
    await dialog.waitFor({ state: 'detached' });
    await waitFor(page.getByRole('img', { name: /^Learning curve.* from 1 note, .* from 2 notes$/ }));
    await expectAccessible(page);

    expect(await page.getByRole('table', { name: 'Estimate by label' }).innerText()).toMatch(
      /All labels\s+9\s/,
    );
    expect(await figuresIn(page.getByRole('main'))).toMatchObject({
      'Started from': 'small',
      'Layers copied': 'The BiLSTM only',
      'Trained alongside': 'clinic',
      'Units per direction': '8',
      'Time decay': 'On',
    });
  });
});
