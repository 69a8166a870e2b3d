// Where the cells of a Word table stand, and which of its style's regions they are in.
import { elementAt, elementsOf, type XmlElement } from '../documents/xml.ts';
import { attribute, isOn, numberOf, twipsOf, valueAt } from './elements.ts';

const USUAL_WIDTH = 1440;
/** Word itself has at most 63 columns. */
const WIDEST_SPAN = 1000;
const LOOK_BITS = {
  firstRow: 0x20,
  lastRow: 0x40,
  firstColumn: 0x80,
  lastColumn: 0x100,
  noHBand: 0x200,
  noVBand: 0x400,
};

/** A place among `count` rows or cells. */
type Place = [at: number, count: number];

export const columnsIn = (properties: XmlElement | undefined, name: string): number =>
  Math.min(WIDEST_SPAN, Math.max(0, Math.trunc(numberOf(valueAt(properties, name)) ?? 0)));

export class TableGrid {
  readonly edges = [0];
  readonly #widths: number[];
  readonly #look: Set<string>;
  readonly #bands: number[];

  constructor(table: XmlElement) {
    const properties = elementAt(table, 'tblPr');
    const look = elementAt(properties, 'tblLook');
    const bits = parseInt(attribute(look, 'val') ?? '04A0', 16);
    this.#look = new Set(
      Object.entries(LOOK_BITS).flatMap(([name, bit]) =>
        isOn(attribute(look, name) ?? String(bits & bit)) ? name : [],
      ),
    );
    this.#bands = ['tblStyleRowBandSize', 'tblStyleColBandSize'].map(
      (name) => columnsIn(properties, name) || 1,
    );
    this.#widths = elementsOf(elementAt(table, 'tblGrid'), 'gridCol').map(
      (column) => Math.max(0, twipsOf(attribute(column, 'w')) ?? 0) || USUAL_WIDTH,
    );
  }

  /** The left edge of a column, which the grid may have left out. */
  edgeOf(column: number): number {
    const { edges } = this;
    while (edges.length <= Math.min(column, WIDEST_SPAN))
      edges.push(edges.at(-1)! + (this.#widths[edges.length - 1] ?? USUAL_WIDTH));
    return edges[column] ?? edges.at(-1)! + (column - WIDEST_SPAN) * USUAL_WIDTH;
  }

  regionsOf(row: Place, cell: Place): string[] {
    const along = ([at, count]: Place, side: string, bands: string, size: number): (string | false)[] => {
      const hasFirst = this.#look.has(`first${side}`);
      const end =
        (hasFirst && at === 0 && 'first') || (this.#look.has(`last${side}`) && at === count - 1 && 'last');
      return [
        end,
        !end && !this.#look.has(bands) && `band${1 + (Math.floor((at - Number(hasFirst)) / size) % 2)}`,
      ];
    };
    const [rowEnd, rowBand] = along(row, 'Row', 'noHBand', this.#bands[0]);
    const [cellEnd, cellBand] = along(cell, 'Column', 'noVBand', this.#bands[1]);
    return [
      cellBand && `${cellBand}Vert`,
      rowBand && `${rowBand}Horz`,
      cellEnd && `${cellEnd}Col`,
      rowEnd && `${rowEnd}Row`,
      rowEnd && cellEnd && `${rowEnd === 'first' ? 'n' : 's'}${cellEnd === 'first' ? 'w' : 'e'}Cell`,
    ].filter((region) => region !== false);
  }
}
