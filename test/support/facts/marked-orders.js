// Notes with entities and fields as `starter` gives them.
const CODES = {
  d: { label: 'treatment', isDrug: true },
  t: { label: 'treatment' },
  p: { label: 'problem' },
  x: { label: 'test' },
};
const FIELDS = { dose: 'dosage', route: 'route', freq: 'frequency', dur: 'duration' };

/** Reads "{aspirin|d} {81 mg|dose}". In "{IV|route}{ iron|+d}" the drug takes in the field before it. */
export function markedOrders(marked) {
  const [spans, fields] = [[], []];
  let removed = 0;
  const text = marked.replace(/\{([^{}|]+)\|(\+?)(\w+)\}/g, (whole, words, joins, code, at) => {
    const place = { start: joins ? fields.at(-1).start : at - removed, end: at - removed + words.length };
    if (code in FIELDS) fields.push({ ...place, label: FIELDS[code] });
    else spans.push({ ...place, ...CODES[code] });
    removed += whole.length - words.length;
    return words;
  });
  return { text, spans, fields };
}
