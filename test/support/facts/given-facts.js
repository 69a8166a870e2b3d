// Notes whose spans have their facts written beside them, so that a test of a format needs neither model nor rules.
import { assertions, statuses } from '../../../electron/contract/records.ts';

const KINDS = {
  d: { label: 'treatment', isDrug: true, status: 'active' },
  t: { label: 'treatment', status: 'active' },
  x: { label: 'test', status: 'active' },
  p: { label: 'problem' },
};

function factsOf(mark) {
  if (assertions.includes(mark)) return { assertion: mark };
  if (statuses.includes(mark)) return { status: mark };
  if (mark === 'unread') return { assertion: undefined, assertedBy: undefined, status: undefined };
  if (mark === 'historical') return { historical: true };
  throw new Error(`"${mark}" is no mark.`);
}

/** Reads "{naproxen|d.stopped} {250 mg|dosage}". A field goes with the drug before it, and every span gets `shared`. */
export function noteOf(marked, shared = {}) {
  const [spans, entries] = [[], []];
  let removed = 0;
  const text = marked.replace(/\{([^{}|]+)\|([\w.-]+)\}/g, (whole, words, code, at) => {
    const [kind, ...marks] = code.split('.');
    const place = { start: at - removed, end: at - removed + words.length };
    removed += whole.length - words.length;
    if (!(kind in KINDS)) entries.at(-1).fields.push({ ...place, label: kind });
    else {
      const plain = { ...place, confidence: 0.9, assertion: 'present', assertedBy: 'rules', ...KINDS[kind] };
      spans.push(Object.assign(plain, shared, ...marks.map(factsOf)));
      if (kind === 'd') entries.push({ drug: spans.at(-1), fields: [] });
    }
    return words;
  });
  return { id: 'n', text, spans, entries };
}
