// i2b2 2009's entries and 2010's concepts and assertions, laid out for the official scorers.
import { fieldsByKind } from '../../clinical/entry-fields.ts';
import { piecesOf, spanKey, type Range, type Span } from '../../text/document.ts';
import { FIELDS_2009 } from './read.ts';
import { TokenGrid } from './positions.ts';
import { FileNames } from '../output/file-names.ts';
import { BLANK, FRAGMENTED, HISTORICAL, RENAMED_FILE, type ExportReport } from '../output/losses.ts';
import type { Documents, Files, Writing } from '../writer.ts';
import { withDrugsOfEntries } from '../output/entities.ts';

const TYPES_2010: Partial<Record<string, string>> = {
  problem: 'problem',
  reason: 'problem',
  treatment: 'treatment',
  drug: 'treatment',
  test: 'test',
};
const quoteOf = (text: string, range: Range): string =>
  text
    .slice(...range)
    .replace(/\s+/g, ' ')
    .trim()
    .toLowerCase();

/** The scorers pair files by name, in one folder. */
function nameOf(names: FileNames, id: string, unsafe: RegExp, report: ExportReport): string {
  const own = id.slice(id.lastIndexOf('/') + 1);
  const name = names.claim(own.replace(unsafe, '-'));
  if (name !== own) report.lose(RENAMED_FILE);
  return name;
}

export async function* files2010(documents: Documents, { report, kindOf }: Writing): Files {
  const names = new FileNames();
  for await (const document of documents) {
    const { id, text, spans } = document;
    const grid = new TokenGrid(document.text);
    const lines = new Map<string, Span>();
    for (const span of spans?.toSorted((a, b) => a.start - b.start) ?? []) {
      const type = TYPES_2010[kindOf(span.label) ?? ''];
      const place = grid.placeOf([span.start, span.end], 'words');
      const line = place && `c="${quoteOf(text, place.range)}" ${place.positions}||t="${type}"`;
      if (!type)
        report.lose(
          'Left out: {span} with a label that the rules do not take for a problem, treatment or test.',
        );
      else if (span.fragments) report.lose(FRAGMENTED);
      else if (!place || !line) report.lose(BLANK);
      else if (lines.has(line)) report.lose('Left out: {span} on the same words as another.');
      else {
        if (place.range[0] < span.start || place.range[1] > span.end)
          report.lose('The format counts whole words between spaces, so it widens {span}.');
        lines.set(line, span);
      }
    }
    report.spans += lines.size;
    // Only problems have assertions here.
    report.loseConcepts(lines.values());
    report.loseFacts(lines.values().filter((span) => TYPES_2010[kindOf(span.label)!] !== 'problem'));
    report.loseDoubt(lines.values());
    report.loseDetails(document);
    const name = nameOf(names, id, /$^/g, report);
    const problems = [...lines].filter(([line]) => line.endsWith('"problem"'));
    const asserted = problems.flatMap(([line, { assertion }]) =>
      assertion ? `${line}||a="${assertion}"\n` : [],
    );
    report.lose(HISTORICAL, problems.filter(([, { historical }]) => historical).length);
    report.lose(
      'The .ast files have no line for {problem} with no assertion, as in a note that is not in English.',
      problems.length - asserted.length,
    );
    yield { name: `txt/${name}.txt`, content: text };
    yield {
      name: `concept/${name}.con`,
      content: spans && [...lines.keys()].map((line) => `${line}\n`).join(''),
    };
    yield { name: `ast/${name}.ast`, content: spans && asserted.join('') };
  }
}

/** Several spans of one kind are one field in pieces. */
function field2009(key: string, spans: Span[], text: string, grid: TokenGrid): string {
  const pieces = spans.flatMap(piecesOf).sort((a, b) => a[0] - b[0]);
  const placed = pieces.flatMap((piece) => {
    const place = grid.placeOf(piece, 'spaces');
    return place ? [{ quote: quoteOf(text, piece).replace(/\|{2,}/g, '|'), ...place }] : [];
  });
  if (placed.length === 0) return `${key}="nm"`;
  return `${key}="${placed.map(({ quote }) => quote).join('...')}" ${placed.map(({ positions }) => positions).join(',')}`;
}

export async function* files2009(documents: Documents, { report, kindOf }: Writing): Files {
  const names = new FileNames();
  for await (const document of documents) {
    const { id, text, spans } = document;
    const grid = new TokenGrid(document.text);
    // An entry would say that the patient takes it. Annotations, which have no confidence, are written as they were made.
    const { entries = [], allergies = [] } = Object.groupBy(document.entries ?? [], ({ drug }) =>
      drug.status === 'allergy' && drug.confidence !== undefined ? 'allergies' : 'entries',
    );
    const lines = entries.map(({ drug, fields }) => {
      const byKind = { drug: [drug], ...fieldsByKind(fields, kindOf) };
      const written = Object.entries(FIELDS_2009).map(([key, kind]) =>
        field2009(key, byKind[kind], text, grid),
      );
      return `${written.join('||')}||ln="${/medication/i.test(drug.section ?? '') ? 'list' : 'narrative'}"\n`;
    });
    const tied = new Set(entries.flatMap(({ drug, fields }) => [drug, ...fields].map(spanKey)));
    const { kept = [], left = [] } = Object.groupBy(withDrugsOfEntries(document), (span) =>
      tied.has(spanKey(span)) ? 'kept' : 'left',
    );
    report.spans += kept.length;
    report.lose('Left out: {drug} named as an allergy.', allergies.length);
    report.lose('Left out: {span} in no medication entry.', left.length - allergies.length);
    report.loseFacts(kept);
    report.loseConcepts(kept);
    report.loseDoubt(new Set(entries.flatMap(({ drug, fields }) => [drug, ...fields])));
    report.loseDetails(document);
    // The scorer takes an id to end at its first dot or underscore.
    const name = nameOf(names, id, /[._]/g, report);
    yield { name: `notes/${name}`, content: text };
    yield { name: `entries/${name}.i2b2.entries`, content: spans && lines.join('') };
  }
}
