// V8 stops optimising patterns once a process has compiled many, as a long batch can. Its flag does so from the start.
import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { projectRoot } from '../../support/shared.js';

const script = `
  import { builtInRules } from './electron/engine/clinical/built-in-rules.ts';
  import { Rulebook } from './electron/engine/clinical/rulebook.ts';
  import { nextToken } from './electron/engine/text/tokens.ts';
  import { wordsOf } from './electron/engine/text/word-search.ts';

  const rulebook = new Rulebook(builtInRules);
  const forms = ['Gout: [ ] Yes [x] No', 'Gout: No', 'Gout? PT: NEVER', 'Gout: Yes'];
  const gout = [{ start: 0, end: 4, label: 'problem' }];
  console.log(JSON.stringify({
    assertions: forms.map((text) => rulebook.applyRules(text, gout)[0].assertion),
    token: nextToken('ASA81MG', 0).text,
    words: wordsOf('ER- tumour'),
  }));`;

test('answers, units and signs are read in any letter case without optimisation', () => {
  const words = ['--no-regexp-optimization', '--input-type=module', '--eval', script];
  expect(JSON.parse(execFileSync(process.execPath, words, { cwd: projectRoot }))).toEqual({
    assertions: ['absent', 'absent', 'absent', 'present'],
    token: 'ASA',
    words: ['er', '-', 'tumour'],
  });
});
