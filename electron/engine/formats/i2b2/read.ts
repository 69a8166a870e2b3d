// i2b2 2009's medication entries, and 2010's concepts and assertions.
import { basename } from 'node:path';
import { assertions } from '../../../contract/records.ts';
import { spanKey, type MedicationEntry, type Span } from '../../text/document.ts';
import { spanOf } from '../align.ts';
import type { TextFile } from '../containers/text-file.ts';
import { linesOf } from '../decode.ts';
import { extensionOf } from '../file-kinds.ts';
import type { SpanResult } from '../collector.ts';
import type { Reading } from '../reader.ts';
import { refuse } from '../wording.ts';
import { TokenGrid, type Quoted } from './positions.ts';

interface AnnotationFile {
  path: string;
  text: string;
}

export const FIELDS_2009 = {
  m: 'drug',
  do: 'dosage',
  mo: 'route',
  f: 'frequency',
  du: 'duration',
  r: 'reason',
} as const;
const CONCEPT = /^c="(.*)" +(\d+:\d+ +\d+:\d+) *\|\|t="([^"]*)"(?:\|\|a="([^"]*)")?/is;
const FIELD = /^(m|do|mo|f|du|r)="(.*)"([\d:,\s]*)$/gis;

type Stated = Quoted & { item: string; label: string };

function rangesOf(numbers: string): Quoted['ranges'] {
  return Array.from(numbers.matchAll(/(?<!\d)(\d+):(\d+)\s+(\d+):(\d+)/g), ([, ...own]) => [
    [+own[0], +own[1]],
    [+own[2], +own[3]],
  ]);
}

function resultsOf(grid: TokenGrid, stated: Stated[], mayBePart: boolean): SpanResult[] {
  return grid.locate(stated, mayBePart).map((found, at) => {
    const { item, label } = stated[at];
    if (label === '') return { item, dropped: 'It has no label.' };
    return 'dropped' in found
      ? { item, ...found }
      : { item, span: spanOf(found.pieces, label), repair: found.repair };
  });
}

function* numberedLines({ path, text }: AnnotationFile): Generator<{ item: string; line: string }> {
  for (const [index, line] of linesOf(text).entries())
    if (line.trim() !== '') yield { item: `${basename(path)}, line ${index + 1}`, line: line.trim() };
}

function readConcepts(grid: TokenGrid, file: AnnotationFile): SpanResult[] {
  const lines = numberedLines(file)
    .map(({ item, line }) => ({ item, match: CONCEPT.exec(line) }))
    .toArray();
  const sound = lines.filter(({ match }) => match);
  if (sound.length === 0 && lines.length > 0)
    refuse(`${basename(file.path)} holds no i2b2 annotations. Correct or remove that file.`);
  const stated = sound.map(({ item, match }) => ({
    item,
    quote: match![1],
    ranges: rangesOf(match![2]),
    label: match![3].trim(),
  }));
  const results = resultsOf(grid, stated, false).map((result, at): SpanResult => {
    const given = sound[at].match![4]?.trim().toLowerCase();
    const assertion = assertions.find((own) => own === given);
    if ('dropped' in result || given === undefined) return result;
    return assertion
      ? { ...result, span: { ...result.span, assertion, assertedBy: 'file' } }
      : { ...result, repair: "Its assertion is not one of i2b2's six, and was left out." };
  });
  return [
    ...results,
    ...lines
      .filter(({ match }) => !match)
      .map(({ item }) => ({ item, dropped: 'Its line is not a concept, its position and its type.' })),
  ];
}

/** An `.ast` repeats the problems of its `.con`, so those count once. */
function read2010(grid: TokenGrid, files: AnnotationFile[]): SpanResult[] {
  const ofKind = (extension: string): SpanResult[] =>
    files.filter(({ path }) => extensionOf(path) === extension).flatMap((file) => readConcepts(grid, file));
  const results = ofKind('con');
  const places = new Map(
    results
      .flatMap((result, at) => ('span' in result ? [[spanKey(result.span), at] as const] : []))
      .reverse(),
  );
  for (const result of ofKind('ast')) {
    const at = 'span' in result ? places.get(spanKey(result.span)) : undefined;
    results[at ?? results.length] = result;
  }
  return results;
}

/** Each entry repeats its own fields, so a span that several share counts once. */
function read2009(
  grid: TokenGrid,
  file: AnnotationFile,
): { results: SpanResult[]; entries: MedicationEntry[] } {
  const stated: (Stated & { entry: number })[] = [];
  const results: SpanResult[] = [];
  for (const [entry, { item, line }] of numberedLines(file).toArray().entries()) {
    const fields = line.split(/\|{2,}/).flatMap((field) => Array.from(field.trim().matchAll(FIELD)));
    if (fields.length === 0) results.push({ item, dropped: 'Its line is not a medication entry.' });
    for (const [, key, quote, numbers] of fields) {
      const label = FIELDS_2009[key.toLowerCase() as keyof typeof FIELDS_2009];
      if (numbers.trim() !== '')
        stated.push({ item: `${item}, ${key}`, entry, label, quote, ranges: rangesOf(numbers) });
      else if (quote.toLowerCase() !== 'nm')
        results.push({ item: `${item}, ${key}`, dropped: 'It has no position.' });
    }
  }
  if (stated.length === 0 && results.length > 0)
    refuse(`${basename(file.path)} holds no i2b2 annotations. Correct or remove that file.`);
  const byEntry = new Map<number, Span[]>();
  const seen = new Set<string>();
  for (const [at, result] of resultsOf(grid, stated, true).entries()) {
    if ('span' in result) byEntry.getOrInsert(stated[at].entry, []).push(result.span);
    if ('dropped' in result || seen.size < seen.add(spanKey(result.span)).size) results.push(result);
  }
  const entries = [...byEntry.values()].flatMap((spans) => {
    const drug = spans.find(({ label }) => label === 'drug');
    return drug ? [{ drug, fields: spans.filter((span) => span !== drug) }] : [];
  });
  return { results, entries };
}

export async function readI2b2(
  note: TextFile,
  { source, options, collector, annotationText }: Reading,
): Promise<void> {
  const { text } = await note.asNote();
  if (options.annotations === false) return collector.addDocument(source.id, text, null);
  const files: AnnotationFile[] = [];
  for (const path of source.i2b2Paths!) files.push({ path, text: await annotationText(path) });
  const grid = new TokenGrid(text);
  const isGold = ({ path }: AnnotationFile): number => Number(/gold/i.test(basename(path)));
  const [medications, ...others] = files
    .filter(({ path }) => /^(?:entries|m)$/.test(extensionOf(path)))
    .sort((a, b) => isGold(b) - isGold(a));
  const { results = [], entries } = medications ? read2009(grid, medications) : {};
  const relations = files.filter(({ path }) => extensionOf(path) === 'rel');
  const all = relations.length < files.length ? [...read2010(grid, files), ...results] : null;
  collector.addDocument(source.id, text, all, { entries });
  for (const { path } of others)
    collector.remark(
      `${basename(path)} was not read, since ${basename(medications.path)} is for the same note.`,
      null,
      true,
    );
  collector.remarkNotKept({ relation: relations.flatMap((file) => numberedLines(file).toArray()).length });
}
