export type Screen = 'records' | 'entities' | 'embeddings' | 'models' | 'settings';

/** Where the user is. A choice that is null, or no longer exists, falls back to a screen's default. */
export class Place {
  screen = $state<Screen>('records');
  corpus = $state<string | null>(null);
  layerId = $state<number | null>(null);
  documentId = $state<number | null>(null);
  model = $state<string | null>(null);
  embedding = $state<string | null>(null);

  chooseCorpus(name: string, layerId: number | null = null): void {
    if (name !== this.corpus) this.documentId = null;
    this.corpus = name;
    this.layerId = layerId;
  }
}
