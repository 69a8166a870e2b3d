/** One thing to read. It is plain data, so a job can store it. */
export interface Source {
  /** Absolute. An `.ann` file is a source of its own only when it has no text. */
  path: string;
  /** The path below the imported folder, with `/` and without the extension. */
  id: string;
  /** The brat file that goes with it. */
  annotationPath?: string;
  /** The i2b2 files that go with it. */
  i2b2Paths?: string[];
  /** The name of the reader that the user chose. */
  format?: string;
  /** Whether its patient may be named by the part of its path that is not in its id. */
  mayBeNamedAbove?: boolean;
  /** Why it cannot be read, where the walk already showed that. */
  problem?: string;
}
