// The number or bullet of each paragraph in a list, by ECMA-376, 17.9.
import { elementAt, elementsOf, type XmlElement } from '../documents/xml.ts';
import type { Item } from '../word/items.ts';
import { LEVELS, ListCounter, type Level } from '../word/lists.ts';
import { attribute, descendants, flagAt, numberOf, valueAt } from './elements.ts';
import type { Styles } from './styles.ts';

interface List {
  levels: ((Level & { style?: string }) | undefined)[];
  counter: ListCounter;
  /** The levels that start again when this list first uses them. */
  restarts: Set<number>;
}

const byAttribute = (elements: XmlElement[], name: string): Map<string | undefined, XmlElement> =>
  new Map(elements.map((element) => [attribute(element, name) ?? '0', element]));

export class Numbering {
  readonly #styles: Styles;
  readonly #instances: Map<string | undefined, XmlElement>;
  readonly #definitions: Map<string | undefined, XmlElement>;
  readonly #lists = new Map<string, List>();
  /** Lists with one definition count on from each other. */
  readonly #counters = new Map<XmlElement | undefined, ListCounter>();

  constructor(numbering: XmlElement | undefined, styles: Styles) {
    this.#styles = styles;
    this.#instances = byAttribute(elementsOf(numbering, 'num'), 'numId');
    this.#definitions = byAttribute(elementsOf(numbering, 'abstractNum'), 'abstractNumId');
  }

  /** Counts the paragraph that has these properties. */
  next(properties: XmlElement | undefined): Item | undefined {
    const inherited = this.#styles.listOf(valueAt(properties, 'pStyle'));
    const id = valueAt(properties, 'numPr', 'numId') ?? inherited.id;
    if (id === undefined || id === '0') return undefined;
    const { levels, counter, restarts } = this.#lists.getOrInsertComputed(id, () => this.#listOf(id));
    const linked = inherited.style ? levels.findIndex((level) => level?.style === inherited.style) : -1;
    const at =
      numberOf(valueAt(properties, 'numPr', 'ilvl')) ?? (linked >= 0 ? linked : (inherited.level ?? 0));
    if (restarts.delete(at)) counter.restart(at);
    return counter.next(levels, at);
  }

  #definitionOf(id: string | undefined): XmlElement | undefined {
    return this.#definitions.get(valueAt(this.#instances.get(id), 'abstractNumId'));
  }

  #listOf(id: string): List {
    const own = this.#definitionOf(id);
    const link = valueAt(own, 'numStyleLink');
    const definition = (link && this.#definitionOf(this.#styles.listOf(link).id)) || own;
    const defined = byAttribute(elementsOf(definition, 'lvl'), 'ilvl');
    const overrides = byAttribute(elementsOf(this.#instances.get(id), 'lvlOverride'), 'ilvl');
    const restarts = new Set<number>();
    const levels = Array.from({ length: LEVELS }, (_, at) => {
      const override = overrides.get(String(at));
      const level = elementAt(override, 'lvl') ?? defined.get(String(at));
      const start = numberOf(valueAt(override, 'startOverride'));
      if (start !== undefined) restarts.add(at);
      const { ascii, hAnsi, vanish } = this.#styles.formatOf(elementAt(level, 'rPr'));
      return (
        level && {
          format: valueAt(descendants(level, 'numFmt').at(-1)) ?? 'decimal',
          pattern: vanish ? '' : (valueAt(level, 'lvlText') ?? ''),
          start: start ?? numberOf(valueAt(level, 'start')) ?? 0,
          font: ascii ?? hAnsi,
          restartsAfter: numberOf(valueAt(level, 'lvlRestart')),
          isAllDecimal: flagAt(level, 'isLgl'),
          style: valueAt(level, 'pStyle'),
        }
      );
    });
    return {
      levels,
      restarts,
      counter: this.#counters.getOrInsertComputed(definition, () => new ListCounter()),
    };
  }
}
