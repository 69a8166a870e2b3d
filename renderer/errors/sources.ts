import type { SpanSource } from '../../electron/contract/learning/comparison.ts';
import type { Corpus } from '../../electron/contract/records.ts';
import { layerName } from '../common/words.ts';
import type { App } from '../state/app.svelte.ts';

export interface NamedSource {
  /** The source as JSON, by which it is recognised. */
  key: string;
  source: SpanSource;
  text: string;
  /** Half-done notes can be looked at, but a score against them would be wrong. */
  isScorable: boolean;
}

const named = (source: SpanSource, text: string, isScorable = true): NamedSource => ({
  key: JSON.stringify(source),
  source,
  text,
  isScorable,
});

/** Models and arms come before other people's annotations, which are in other corpora and may be of other notes. */
export function sourcesFor({ corpora, experiments }: App, corpus: Corpus): NamedSource[] {
  return [
    ...corpus.layers.map((layer) =>
      named({ layerId: layer.id }, layerName(layer), layer.kind !== 'unfinished'),
    ),
    ...experiments
      .filter((experiment) => experiment.corpus.toLowerCase() === corpus.name.toLowerCase())
      .flatMap(({ name: experiment, armsWithRuns }) =>
        armsWithRuns.map((arm) => named({ experiment, arm }, `${experiment}: ${arm}`)),
      ),
    ...corpora
      .filter(({ name }) => name !== corpus.name)
      .flatMap(({ name, layers }) =>
        layers
          .filter(({ kind }) => kind === 'annotations')
          .map(({ id }) => named({ layerId: id }, `Annotations of ${name}`)),
      ),
  ];
}
