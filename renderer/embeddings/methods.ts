import {
  kindFacts,
  methodFacts,
  methodsOf,
  type EmbeddingMethod,
} from '../../electron/contract/learning/embedding-kinds.ts';
import type { EmbeddingSummary } from '../../electron/contract/learning/settings.ts';

/** The first is the method's default. */
export function presetChoices(method: EmbeddingMethod): [string, string][] {
  return Object.entries(methodFacts[method].presets).map(([preset, { title, width, epochs }]) => [
    preset,
    title ?? `${preset}: ${width} wide, ${epochs} epochs`,
  ]);
}

/** An imported embedding's method is known only if its kind has no other. */
export function methodName({ kind, method }: EmbeddingSummary): string {
  if (method !== 'imported') return methodFacts[method].title;
  return methodsOf(kind).length === 1 ? kindFacts[kind].title : 'Imported';
}
