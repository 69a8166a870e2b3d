// The entities that are found by name, where a model or a person has marked nothing.
import type { Rulebook } from '../../clinical/rulebook.ts';
import type { Linker } from '../../linking/linker.ts';
import { matchTerms, withTerms } from '../../linking/term-matches.ts';
import { missedTests } from '../../measurements/missed-tests.ts';
import type { Span } from '../../text/document.ts';
import { STARTER } from '../models/built-in.ts';

interface Sources {
  /** The model whose run it is. Only the built-in one gets the tests that it missed, since a site's own marks what it was taught. */
  model?: string;
  /** The linker whose names are also sought in the text. */
  terms?: Linker;
}

/** In order. */
export function addedSpans(
  rulebook: Rulebook,
  text: string,
  marked: () => Span[],
  { model, terms }: Sources,
): Span[] {
  const isStarter = model?.toLowerCase() === STARTER;
  if (!isStarter && !terms) return [];
  const own = marked();
  const matched = terms ? matchTerms(terms, text, own) : [];
  const tests = isStarter ? missedTests(text, [...own, ...matched], rulebook.kindOf) : [];
  return tests.length > 0 && rulebook.reads(text) ? withTerms(matched, tests) : matched;
}
