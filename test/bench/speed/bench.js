// What the sections share. Each thing is made when it is first needed, so that any section can run alone.
import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, globSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { segment } from '../../../electron/engine/text/segment.ts';
import { measure, measureCommand } from '../measure.js';

const FEWEST_NOTES = 3;

export class Bench {
  #made = new Map();

  constructor(scratch, options) {
    this.scratch = scratch;
    this.options = options;
  }

  once(name, make) {
    return this.#made.getOrInsertComputed(name, make);
  }

  path(name) {
    return join(this.scratch, name);
  }

  /** `line` is split at its spaces; `paths` follow it whole. */
  chartmark(line, ...paths) {
    this.once('workspace', () => measureCommand(this.scratch, ['init']));
    const { device, threads } = this.options;
    console.error(`chartmark ${line}`);
    return measureCommand(
      this.scratch,
      line.split(' ').concat(paths, '--device', device, '--threads', threads),
    );
  }

  /** Runs a Python script, named by its whole path or as a file in the peers' folder. Null if no Python was given. */
  peer(script, ...words) {
    if (!this.options.python) return null;
    console.error(basename(script));
    const env = { ...process.env, PYTHONPATH: this.options.peers };
    return measure(
      this.options.python,
      ['-B', join(import.meta.dirname, 'run_peer.py'), resolve(this.options.peers, script), ...words],
      {
        env,
      },
    );
  }

  /** A flat folder of notes: `mtsamples`, or the `train` or `dev` split of `concepts`. */
  notes(name) {
    return this.once(`notes ${name}`, () => {
      const from =
        name === 'mtsamples' ? this.#unpacked(name) : join(this.options.data, 'tasks/concepts', name);
      const all = globSync(join(from, '**/*.txt')).sort();
      const chosen = all.slice(0, Math.max(FEWEST_NOTES, Math.round(all.length * this.options.share)));
      const [folder, bratFolder] = [this.path(name), this.path(`${name}-brat`)];
      let tokens = 0;
      for (const made of [folder, bratFolder]) mkdirSync(made);
      for (const file of chosen) {
        const annotations = file.replace(/txt$/, 'ann');
        for (const made of [folder, bratFolder]) copyFileSync(file, join(made, basename(file)));
        // The peer reads nothing but brat, so a plain note gets an empty list of annotations.
        writeFileSync(
          join(bratFolder, basename(annotations)),
          existsSync(annotations) ? readFileSync(annotations) : '',
        );
        for (const sentence of segment(readFileSync(file, 'utf8'))) tokens += sentence.length;
      }
      return { folder, bratFolder, documents: chosen.length, tokens };
    });
  }

  /** Imports `mtsamples`, and gives what that cost. */
  importNotes() {
    return this.once('import', () =>
      this.chartmark('import --corpus mtsamples', this.notes('mtsamples').folder),
    );
  }

  /** Trains a model named after its recipe, and gives what that cost. */
  train(recipe) {
    this.once('concepts', () => {
      for (const split of ['train', 'dev'])
        this.chartmark(`import --corpus concepts --split ${split}`, this.notes(split).bratFolder);
    });
    const line = `train --corpus concepts --recipe ${recipe} --name ${recipe} --epochs ${this.options.epochs}`;
    return this.once(`train ${recipe}`, () => this.chartmark(line));
  }

  model(name) {
    return this.chartmark('model list').result.find((model) => model.name === name);
  }

  /** The word vectors that both sides' taggers read. */
  vectors() {
    return this.once(
      'vectors',
      () => this.chartmark('embed export starter --out', this.path('vectors.txt')).result.path,
    );
  }

  /** Billions of operations a second in a large matrix product, by precision. */
  limit() {
    const words = [join(import.meta.dirname, 'limit.js'), this.options.device, this.options.threads];
    return this.once('limit', () => JSON.parse(measure(process.execPath, words).printed));
  }

  #unpacked(name) {
    const folder = this.path(`${name}-unpacked`);
    mkdirSync(folder);
    execFileSync('tar', ['xf', join(this.options.data, `raw/${name}.tar.gz`), '-C', folder]);
    return folder;
  }
}
