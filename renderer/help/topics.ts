import type { Screen } from '../state/place.svelte.ts';
import type { Topic } from './markdown.ts';

export const GUIDE = 'user-guide';

/** The section of the user guide for each place that Help can be opened from. */
export const guideSections: Record<Screen | 'welcome' | 'editor', string> = {
  welcome: 'first-run',
  records: 'find-entities-in-your-notes',
  editor: 'annotate',
  entities: 'entities',
  cohorts: 'cohorts',
  vocabularies: 'vocabularies',
  rules: 'rules',
  teach: 'teach-it-your-labels',
  embeddings: 'embeddings',
  models: 'train-a-model',
  experiments: 'compare-strategies',
  errors: 'study-the-errors',
  workspace: 'look-after-the-workspace',
  settings: 'settings',
};

export function topicFor(place: keyof typeof guideSections): Topic {
  return { page: GUIDE, anchor: guideSections[place] };
}
