import type { Document } from '../../text/document.ts';

export type Cell = string | number | undefined;

export interface Sheet {
  name: string;
  columns: string[];
  add(document: Document): Cell[][];
  /** The rows that can be written only once every note has been seen. */
  end?(): Cell[][];
}
