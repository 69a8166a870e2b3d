// Compares embeddings. Takes the data folder, a scratch folder and a step; a step that is run again does only what is missing.
//   static PYTHON PEERS   word2vec and fastText, back to back with gensim's script in the folder PEERS
//   elmo                  a compact ELMo, pre-trained and then tuned
//   score EXPR...         a 1 × 200 tagger over each embedding, three seeds, one core
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { chartmark, furtherArguments, has, prepareWorkspace, report, scratch, unpacked } from './commands.js';

const TAGGER =
  '--recipe stacked-crf --depth 1 --units 200 --outer-dropout 0 --learning-rate 0.002 --epochs 6 --threads 1';

const steps = {
  static(python, peers) {
    for (const method of ['word2vec', 'fasttext'].filter((method) => !has('embed', method))) {
      const out = join(scratch, `gensim-${method}.txt`);
      const peer = [
        '-B',
        join(peers, 'word_vectors.py'),
        unpacked('mtsamples', 'gz'),
        '--method',
        method,
        '--out',
        out,
      ];
      spawnSync(python, peer, { stdio: 'inherit' });
      report(`embed train --method ${method} --corpus mtsamples --name ${method} --threads 2`);
      chartmark(`embed import --name gensim-${method}`, out);
    }
  },

  elmo(...options) {
    if (!has('corpus', 'wikipedia')) chartmark('import --corpus wikipedia', unpacked('wikipedia', 'xz'));
    if (!has('embed', 'elmo')) report('embed train --method elmo --corpus wikipedia --name elmo', ...options);
    if (!has('embed', 'tuned'))
      report('embed tune elmo --corpus mtsamples --name tuned --epochs 2', ...options);
  },

  score(...expressions) {
    for (const expression of expressions) {
      const scores = [0, 1, 2].map((seed) => {
        const name = `${expression}-${seed}`;
        if (!has('model', name))
          report(`train --corpus concepts --name ${name} --embedding ${expression} --seed ${seed} ${TAGGER}`);
        return chartmark(`evaluate --corpus concepts --split test --model ${name} --threads 1`).result.f1;
      });
      const mean = scores.reduce((sum, score) => sum + score) / scores.length;
      console.log(
        `${expression}: test F1 ${mean.toFixed(2)} (${scores.map((score) => score.toFixed(2)).join(', ')})`,
      );
    }
  },
};

const [step, ...words] = furtherArguments;
prepareWorkspace();
steps[step](...words);
