import { globSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { listModels } from '../../../electron/engine/workflows/models/catalogue.ts';
import { writeFiles } from '../../support/notes.js';
import { projectRoot } from '../../support/shared.js';
import { exported, newWorkspace, run } from '../../support/workspace.js';

const workspace = newWorkspace();
const NOTE =
  'An echocardiogram showed atrial fibrillation.\n\nStart metoprolol 25 mg PO twice daily for 14 days.';

beforeAll(() => run(workspace, { kind: 'import', corpus: 'c', paths: [writeFiles({ 'a.txt': NOTE })] }));

test.each([
  ['starter', ['test:echocardiogram', 'problem:atrial fibrillation', 'treatment:metoprolol']],
  [
    'starter-medication',
    ['drug:metoprolol', 'dosage:25 mg', 'route:PO', 'frequency:twice daily', 'duration:14 days'],
  ],
])('%s finds its labels in a plain note', async (model, mentions) => {
  await run(workspace, { kind: 'extract', corpus: 'c', model });
  const [{ entities }] = await exported(workspace, { corpus: 'c', model });
  expect(entities.map(({ label, text }) => `${label}:${text}`)).toEqual(mentions);
});

test('each has a card with its warning, scores and credits, and together they are under 40 MB', () => {
  const card = expect.stringMatching(/not by clinicians.*exact-span F1.*CC BY/s);
  expect(listModels(null)).toMatchObject([{ card }, { card }]);
  const sizes = globSync(join(projectRoot, 'resources/models/*')).map((file) => statSync(file).size);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(40e6);
});
