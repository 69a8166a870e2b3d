// The tables of El Boukkouri et al. (2019).
import type {
  Arm,
  ExperimentPlan,
  PlannedEmbedding,
  TableLayout,
} from '../../../../contract/learning/experiment-plan.ts';
import { nameFrom } from './names.ts';

const METHOD_TITLES = { word2vec: 'word2vec', glove: 'GloVe', fasttext: 'fastText' };

export function elBoukkouriPlan(text: string, general: string, large?: string): Partial<ExperimentPlan> {
  const embeddings: PlannedEmbedding[] = [];
  const arms = new Map<string, Arm>();
  const trained = (corpus: string, method: PlannedEmbedding['method']): string => {
    const name = nameFrom(corpus, method);
    if (!embeddings.some((other) => other.name === name))
      embeddings.push({ name, method, corpora: [corpus] });
    return name;
  };
  const arm = (name: string, embedding: string): string => arms.getOrInsert(name, { name, embedding }).name;

  const elmo = trained(general, 'elmo');
  const tuned = nameFrom(general, 'elmo', text);
  embeddings.push({ name: tuned, method: 'elmo', tune: elmo, corpora: [text] });
  const tables = (['word2vec', 'glove', 'fasttext'] as const).map((method): TableLayout => {
    const title = METHOD_TITLES[method];
    const own = trained(text, method);
    const wide = trained(general, method);
    const elmoRow = (name: string, embedding: string): TableLayout['rows'][number] => ({
      title: name,
      arms: [
        arm(name, embedding),
        arm(`${name} + task ${title}`, `concat(${embedding},${own})`),
        arm(`${name} mixed with task ${title}`, `mix(${embedding},${own})`),
      ],
    });
    return {
      title: `With task vectors by ${title}`,
      columns: ['Alone', 'Concatenated', 'Mixed'],
      rows: [
        { title: 'Task corpus', arms: [arm(`Task ${title}`, own)] },
        {
          title: 'General corpus',
          arms: [arm(`General ${title}`, wide), arm(`General + task ${title}`, `concat(${wide},${own})`)],
        },
        elmoRow('ELMo', elmo),
        elmoRow('Tuned ELMo', tuned),
      ],
    };
  });
  if (large !== undefined) {
    const vectors = trained(large, 'word2vec');
    const largeElmo = trained(large, 'elmo');
    const compared = [
      arm('Large-corpus word2vec', vectors),
      arm('Large-corpus ELMo', largeElmo),
      arm('Large-corpus ELMo mixed with its word2vec', `mix(${largeElmo},${vectors})`),
      'Tuned ELMo mixed with task word2vec',
    ];
    tables.push({
      title: 'A large in-domain corpus against a small one',
      columns: ['F1'],
      rows: compared.map((name) => ({ title: name, arms: [name] })),
    });
  }
  return { seeds: 10, defaults: { recipe: 'stacked-crf' }, embeddings, arms: [...arms.values()], tables };
}
