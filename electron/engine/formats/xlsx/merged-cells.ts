// A merged cell stands in each of its rows, but only in the first of its columns.

export interface Area {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

/** From 0, for a reference such as "B4". */
export function columnOf(reference: string | undefined): number | undefined {
  const letters = /^[A-Z]{1,3}/.exec(reference ?? '')?.[0];
  return letters === undefined
    ? undefined
    : [...letters].reduce((sum, letter) => 26 * sum + parseInt(letter, 36) - 9, 0) - 1;
}

export function areaOf(reference: string | undefined): Area | undefined {
  const [, left, top, right, bottom] = /^([A-Z]{1,3})(\d+):([A-Z]{1,3})(\d+)$/.exec(reference ?? '') ?? [];
  return left ? { top: +top, left: columnOf(left)!, bottom: +bottom, right: columnOf(right)! } : undefined;
}

/** Is given a sheet's rows in order. */
export class MergedCells<Value> {
  readonly #waiting: Area[];
  readonly #open = new Map<number, Area & { value?: Value; wasShown?: boolean }>();

  constructor(areas: Area[]) {
    this.#waiting = areas.toSorted((a, b) => b.top - a.top);
  }

  /** Changes `cells` to what the row shows. `repeats` tells a column whose cell was already shown elsewhere. */
  apply(
    number: number,
    cells: (Value | undefined)[],
    isHidden: boolean,
  ): { repeats(column: number): boolean; showsNew: boolean } | undefined {
    while (this.#waiting.length > 0 && this.#waiting.at(-1)!.top <= number) {
      const area = this.#waiting.pop()!;
      this.#open.set(area.left, { ...area, value: area.top === number ? cells[area.left] : undefined });
    }
    if (this.#open.size === 0) return undefined;
    const repeated: [number, number][] = [];
    let showsNew = false;
    for (const area of this.#open.values()) {
      const { left, right, bottom, value, wasShown } = area;
      if (bottom < number) {
        this.#open.delete(left);
        continue;
      }
      // Some programs keep what the covered cells held before they were merged.
      cells.fill(undefined, left, right + 1);
      if (value !== undefined) cells[left] = value;
      repeated.push([wasShown ? left : left + 1, right]);
      showsNew ||= !wasShown && !isHidden && value !== undefined;
      area.wasShown ||= !isHidden;
    }
    return { repeats: (column) => repeated.some(([from, to]) => from <= column && column <= to), showsNew };
  }
}
