// The concepts of entities in Chartmark's own JSON Lines.
import { CORE } from '../../../contract/concepts/concept.ts';
import type { Link } from '../../../contract/concepts/links.ts';
import { setConcepts, type Span } from '../../text/document.ts';
import type { Remark } from '../documents/embedded.ts';
import { listAt, textAt, valueAt } from '../json.ts';
import { givenCode } from '../output/codes.ts';

const oneLine = (text = ''): string => text.replace(/\s+/g, ' ').trim();

function linkOf(concept: unknown): Link | undefined {
  if (typeof concept === 'string') return oneLine(concept) ? givenCode(oneLine(concept)) : undefined;
  const code = oneLine(textAt(concept, 'code'));
  if (code === '') return undefined;
  const score = Number(textAt(concept, 'score'));
  const codes = listAt(concept, 'codes')
    .map((own) => ({ system: oneLine(textAt(own, 'system')), code: oneLine(textAt(own, 'code')) }))
    .filter((own) => own.system && own.code);
  const vocabulary = oneLine(textAt(concept, 'vocabulary'));
  return {
    vocabulary,
    code,
    name: textAt(concept, 'name') ?? code,
    score: score >= 0 && score <= 1 ? score : 1,
    codes,
  };
}

/** Links to the built-in vocabulary are made again. Any other is kept, since this workspace may lack its vocabulary. */
export function readConcepts(span: Span, entity: unknown, remark: Remark): void {
  const stated = [valueAt(entity, 'concept') ?? [], listAt(entity, 'otherConcepts')].flat();
  const links = stated.flatMap((concept) => linkOf(concept) ?? []);
  if (links.length < stated.length) remark('Left out: a concept that has no code.');
  const by = textAt(entity, 'linkedBy');
  const isGiven =
    by === 'linker'
      ? links.some(({ vocabulary }) => vocabulary !== CORE)
      : links.length > 0 || by !== undefined;
  if (!isGiven) return;
  setConcepts(span, links);
  span.linkedBy = 'file';
}
