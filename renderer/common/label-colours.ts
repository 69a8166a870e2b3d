import { SvelteMap } from 'svelte/reactivity';
import { labelColours, usualHues } from '../../electron/contract/annotation.ts';
import type { Corpus } from '../../electron/contract/records.ts';

const chosen = new SvelteMap<string, number>();
/** For a model's labels that no corpus has. They last while the window is open. */
const fallback = new Map(usualHues);

/** Where corpora colour a name differently, the last of them decides. */
export function useColoursOf(corpora: Corpus[]): void {
  chosen.clear();
  for (const { labels } of corpora) {
    for (const { name, aliases, hue } of labels)
      for (const alias of [name, ...aliases]) chosen.set(alias, hue);
  }
}

/** Hues repeat, so a label's name is always shown too. */
export function hueOf(label: string): number {
  const key = label.toLowerCase();
  const known = chosen.get(label) ?? chosen.get(key) ?? fallback.get(key);
  if (known !== undefined) return known;
  const palette = Object.values(labelColours);
  const hue = palette[fallback.size % palette.length];
  fallback.set(key, hue);
  return hue;
}
