// One sheet of a workbook, streamed.
import type { Content } from '../containers/content.ts';
import { elementsOf, parseXml, streamXml, type XmlElement } from '../documents/xml.ts';
import { Omissions } from '../layout/omissions.ts';
import { widthOf, type Grid } from '../tables/table.ts';
import type { Cell } from './cells.ts';
import { areaOf, columnOf, MergedCells, type Area } from './merged-cells.ts';
import { chunksOf, isTrue, linksOf, textOfPart, type Entries } from './parts.ts';

const MOST_COLUMNS = 16_384;
const LONGEST_TAG = 2000;
const OUTLINE_TAG = /<(?:\w{1,20}:)?(?:col|mergeCell|cfRule)\s[^<>]{0,2000}>/g;
/** What lies on top of the cells: the kind of its part, its name, and how each is found there. */
const ON_TOP: [kind: string, noun: string, pattern: RegExp][] = [
  ['comments', 'comment', /<(?:\w+:)?comment\s/g],
  ['drawing', 'picture', /<(?:\w+:)?pic[\s>]/g],
  ['drawing', 'chart', /<(?:\w+:)?graphicFrame[\s>]/g],
  ['vmlDrawing', 'check box', /ObjectType=["']Checkbox/g],
  ['vmlDrawing', 'radio button', /ObjectType=["']Radio/g],
  ['vmlDrawing', 'form control', /ObjectType=["'](?:Drop|List|Edit|Label)/g],
];

export interface Outline {
  merged: Area[];
  hiddenColumns: Set<number>;
  /** The formats that its rules apply. */
  ruleFormats: Set<number>;
}

const hasNoSize = (size: string | undefined): boolean => size !== undefined && Number(size) === 0;

/** Merged cells are listed after the rows. Parsing the rows to get there would double the time of an import. */
export async function outlineOf(sheet: Content): Promise<Outline> {
  const outline: Outline = { merged: [], hiddenColumns: new Set(), ruleFormats: new Set() };
  let [held, nextColumn] = ['', 0];
  for await (const chunk of chunksOf(sheet)) {
    const text = held + chunk;
    const last = text.lastIndexOf('<');
    held = last >= 0 && text.length - last < LONGEST_TAG && !text.includes('>', last) ? text.slice(last) : '';
    for (const [tag] of text.matchAll(OUTLINE_TAG)) {
      const { name, attributes } = parseXml(tag.replace(/\/?>$/, '/>'));
      const area = areaOf(attributes.ref);
      if (name === 'mergeCell' && area) outline.merged.push(area);
      else if (name === 'cfRule') outline.ruleFormats.add(Number(attributes.dxfId));
      else if (name === 'col' && (isTrue(attributes.hidden) || hasNoSize(attributes.width))) {
        const end = Math.min(Number(attributes.max), MOST_COLUMNS);
        nextColumn = Math.max(nextColumn, Number(attributes.min) - 1 || 0);
        while (nextColumn < end) outline.hiddenColumns.add(nextColumn++);
      }
    }
  }
  return outline;
}

/** The report's lines for what a sheet holds outside its cells. */
export async function outsideCells(entries: Entries, path: string): Promise<string[]> {
  const omissions = new Omissions();
  const links = new Map((await linksOf(entries, path)).map((link) => [link.path, link.kind]));
  for (const [linked, kind] of links) {
    if (kind === 'oleObject' || kind === 'package') omissions.leaveOut('embedded object');
    if (kind === 'control') omissions.leaveOut('form control');
    const things = ON_TOP.filter(([own]) => own === kind);
    if (things.length === 0) continue;
    const xml = await textOfPart(entries.get(linked));
    for (const [, noun, pattern] of things) omissions.leaveOut(noun, xml.match(pattern)?.length ?? 0);
    // A form's control is a shape too, which is marked as one.
    const shapes = kind === 'drawing' ? xml.split(/<(?:\w+:)?sp[\s>]/) : [];
    const worded = shapes.filter(
      (shape) => /<(?:\w+:)?t>\s*[^\s<]/.test(shape) && !shape.includes('compatExt'),
    );
    omissions.leaveOut('text box', worded.length);
  }
  return omissions.lines;
}

export function gridOf(sheet: Content, { merged }: Outline, cellOf: (cell: XmlElement) => Cell): Grid {
  return async function* () {
    const mergedCells = new MergedCells<Cell>(merged);
    let number = 0;
    for await (const row of streamXml(chunksOf(sheet), 'row')) {
      const sparse: (Cell | undefined)[] = [];
      let [column, hasLosses] = [-1, false];
      for (const element of elementsOf(row, 'c')) {
        column = columnOf(element.attributes.r) ?? column + 1;
        const cell = cellOf(element);
        // An empty cell that only has a style may stand thousands of columns to the right.
        if (cell.stored !== '' || cell.losses?.length) sparse[column] = cell;
        hasLosses ||= Boolean(cell.losses?.length);
      }
      number = Number(row.attributes.r) || number + 1;
      const isHidden = isTrue(row.attributes.hidden) || hasNoSize(row.attributes.ht);
      const stored = Array.from(sparse, (cell) => cell?.stored ?? '');
      const merging = mergedCells.apply(number, sparse, isHidden);
      if (widthOf(stored) === 0 && !hasLosses && !merging?.showsNew) continue;
      yield {
        number,
        cells: Array.from(sparse, (cell) => cell?.shown ?? ''),
        look: {
          stored,
          isHidden,
          repeats: merging?.repeats,
          isWhiteIn: (at) => sparse[at]?.isWhite === true,
          lossesIn: (at) => sparse[at]?.losses ?? [],
        },
      };
    }
  };
}
