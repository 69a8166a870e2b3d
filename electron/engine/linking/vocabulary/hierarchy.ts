import type { Vocabulary } from '../vocabulary.ts';

/** A set is walked as it grows, and takes nothing twice, so a hierarchy with a loop in it ends too. */
function reachedFrom(codes: Iterable<string>, next: (code: string) => string[]): Set<string> {
  const reached = new Set(codes);
  for (const code of reached) for (const other of next(code)) reached.add(other);
  return reached;
}

/** These concepts and all that are below them, nearest first. */
export const withDescendants = (vocabulary: Vocabulary, codes: Iterable<string>): Set<string> =>
  reachedFrom(codes, (code) => vocabulary.childrenOf(code));

/** These concepts and all that are above them, nearest first. */
export const withAncestors = (vocabulary: Vocabulary, codes: Iterable<string>): Set<string> =>
  reachedFrom(codes, (code) => vocabulary.parentsOf(code));
