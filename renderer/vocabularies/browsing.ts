import type { Place } from '../state/place.svelte.ts';

/** What was typed and which concept is open, kept for each vocabulary. */
export const browsingIn = (place: Place, vocabulary: string): { words: string; code?: string } =>
  place.remember(`vocabulary ${vocabulary}`, { words: '' });

/** Opens a concept on the Vocabularies screen. */
export function showConcept(place: Place, vocabulary: string, code: string): void {
  browsingIn(place, vocabulary).code = code;
  place.vocabulary = vocabulary;
  place.screen = 'vocabularies';
}
