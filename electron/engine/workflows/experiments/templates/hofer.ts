// The experiments of Hofer et al. (2018), which all learn from ten notes.
import type {
  Arm,
  ExperimentPlan,
  PlannedEmbedding,
  PlannedSource,
  TemplateRequest,
} from '../../../../contract/learning/experiment-plan.ts';
import { transferModes } from '../../../../contract/learning/settings.ts';
import { transferNames } from '../../../../contract/learning/model-facts.ts';
import { STARTER } from '../../models/built-in.ts';
import { nameFrom } from './names.ts';

const SOURCE_EPOCHS = 30;
const GRID_SOURCES = 2;

type Parts = Partial<ExperimentPlan>;

export class HoferPlans {
  readonly #request: TemplateRequest;
  readonly #notes: number;
  readonly #embeddings = new Map<string, PlannedEmbedding>();
  readonly #sources = new Map<string, PlannedSource>();

  constructor(request: TemplateRequest, notes: number) {
    this.#request = request;
    this.#notes = notes;
  }

  transfer(): Parts {
    const rows = this.#request.sources.map((corpus) => ({
      title: corpus,
      arms: transferModes.map((layers) =>
        this.#arm(`${corpus}: ${transferNames[layers].toLowerCase()}`, {
          from: this.#source(corpus),
          layers,
        }),
      ),
    }));
    rows.unshift({ title: 'No transfer', arms: [this.#arm('No transfer', { embedding: this.#general() })] });
    return this.#withTable(
      'By source and layers copied',
      transferModes.map((layers) => transferNames[layers]),
      rows,
    );
  }

  grid(): Parts {
    const vary = {
      from: this.#request.sources.slice(0, GRID_SOURCES).map((corpus) => this.#source(corpus)),
      batchNorm: [false, true],
      tuneVectors: [false, true],
    };
    const sgd = { optimiser: ['sgd'], ...vary, learningRate: [0.04, 0.08], timeDecay: [false, true] };
    const grids = [
      { ...this.#arm('Nadam', {}), vary: { optimiser: ['nadam'], ...vary } },
      { ...this.#arm('SGD', {}), vary: sgd },
    ];
    return this.#plan({ grids });
  }

  vectors(): Parts {
    const { corpus, text = corpus, general, large, sources } = this.#request;
    const columns = sources.slice(0, GRID_SOURCES);
    const choices = [
      [general === undefined ? 'Built-in vectors' : `${general}, GloVe, 50`, this.#general()],
      ...[...new Set([text, large ?? text])].flatMap((from) =>
        [50, 200].map((width) => [`${from}, ${width}`, this.#fastText(from, width)]),
      ),
    ];
    const rows = choices.map(([title, embedding]) => ({
      title,
      arms: columns.map((source) =>
        this.#arm(`${title}, from ${source}`, { from: this.#source(source, embedding) }),
      ),
    }));
    return this.#withTable(
      'By corpus and width of the vectors',
      columns.map((source) => `From ${source}`),
      rows,
    );
  }

  /** `settings` are the best of the grid experiment. In the paper, the starting settings were the best. */
  ladder(settings: Arm['settings']): Parts {
    const { corpus, text = corpus, sources } = this.#request;
    const main = sources[0];
    const earlier = sources.at(1);
    const custom = this.#source(main, this.#fastText(text, 200), earlier);
    const arms = [
      this.#arm('Baseline', { embedding: this.#general() }),
      this.#arm('Layer transfer', { from: this.#source(main) }),
      this.#arm('Tuned settings', { from: this.#source(main), settings }),
      ...(earlier
        ? [this.#arm('Sequential pre-training', { from: this.#source(main, undefined, earlier), settings })]
        : []),
      this.#arm('Custom vectors', { from: custom, settings }),
      this.#arm('Unknown-word clean-up', { from: custom, settings: { ...settings, cleanUnknown: true } }),
    ];
    return this.#plan({ arms, ladder: arms.map(({ name }) => name) });
  }

  #arm(name: string, fields: Omit<Arm, 'name'>): Arm {
    return { name, notes: this.#notes, ...fields };
  }

  #embedding(embedding: PlannedEmbedding): string {
    return this.#embeddings.getOrInsert(embedding.name, embedding).name;
  }

  #general(): string {
    const { general } = this.#request;
    if (general === undefined) return STARTER;
    return this.#embedding({
      name: nameFrom(general, 'glove', 50),
      method: 'glove',
      corpora: [general],
      settings: { width: 50 },
    });
  }

  #fastText(corpus: string, width: number): string {
    return this.#embedding({
      name: nameFrom(corpus, 'fasttext', width),
      method: 'fasttext',
      preset: `paper-2-${width}`,
      corpora: [corpus],
    });
  }

  /** A model of `corpus`, itself started from one of `earlier` if that is given. */
  #source(corpus: string, embedding = this.#general(), earlier?: string): string {
    const name = nameFrom(...(earlier ? [earlier] : []), corpus, embedding);
    const start = earlier ? { from: this.#source(earlier, embedding) } : { embedding };
    return this.#sources.getOrInsert(name, { name, corpus, ...start, settings: { epochs: SOURCE_EPOCHS } })
      .name;
  }

  #withTable(title: string, columns: string[], rows: { title: string; arms: Arm[] }[]): Parts {
    return this.#plan({
      arms: rows.flatMap(({ arms }) => arms),
      tables: [
        { title, columns, rows: rows.map((row) => ({ ...row, arms: row.arms.map(({ name }) => name) })) },
      ],
    });
  }

  #plan(parts: Parts): Parts {
    return {
      seeds: 5,
      defaults: { recipe: 'char-cnn' },
      embeddings: [...this.#embeddings.values()],
      sources: [...this.#sources.values()],
      ...parts,
    };
  }
}
