import type { Span } from '../text/document.ts';

/** Reads "denies [[fever]]", or "[[aspirin|drug]]" for a label other than problem. */
export function fromBrackets(marked: string): { text: string; spans: Span[] } {
  const spans: Span[] = [];
  let removed = 0;
  const text = marked.replace(
    /\[\[([^[\]|]+)(?:\|([^[\]|]+))?\]\]/g,
    (whole, words: string, label: string | undefined, at: number) => {
      spans.push({
        start: at - removed,
        end: at - removed + words.length,
        label: label?.trim() ?? 'problem',
      });
      removed += whole.length - words.length;
      return words;
    },
  );
  return { text, spans };
}
