// What a format's module declares in order to be read.
import type { TableChoice } from '../../contract/importing.ts';
import type { Collector, Steps } from './collector.ts';
import type { Content } from './containers/content.ts';
import type { TextFile } from './containers/text-file.ts';
import type { Narrative, ReadEmbedded, Remark } from './documents/embedded.ts';
import type { ReadScans } from './scans/scanned-text.ts';
import type { Source } from './sources.ts';
import type { Sheet } from './tables/table.ts';

export interface ReadOptions {
  encoding?: string;
  tables?: TableChoice[];
  patientFrom?: string;
  /** False reads the text alone. */
  annotations?: boolean;
  /** A job gives one for all its files. Without it, each file starts text recognition anew. */
  readScans?: ReadScans;
}

export interface Reading {
  source: Source;
  options: ReadOptions;
  collector: Collector;
  /** The text of an annotation file in the same folder tree or archive. */
  annotationText(path: string): Promise<string>;
  embedded(remark: Remark): ReadEmbedded;
}

export interface BinaryProbe {
  content: Content;
  first: Buffer;
  /** The files inside it, if it is a ZIP file. */
  entries?: Map<string, Content>;
  /** The column names that the user gave. */
  named: string[];
}

export interface TextProbe {
  file: TextFile;
  source: Source;
  named: string[];
  /** The name of the reader that the user chose or, failing that, that the file's extension suggests. */
  declared?: string;
  isJson: boolean;
  /** The first records of a JSON file, and none for any other. */
  records(): Promise<Record<string, unknown>[]>;
  xmlRoot?: string;
}

/** How to read a file that was recognised: as one document, which a message may also embed, or into the collector. */
export type Match =
  /** `pagesBefore` counts the scans that came before it in the same note. */
  | {
      narrative(
        remark: Remark,
        embedded: ReadEmbedded,
        readScans: ReadScans,
        pagesBefore?: number,
      ): Promise<Narrative>;
    }
  | { read(reading: Reading): Promise<Steps | void>; sheets?: Sheet[] };

export type Answer = Match | false | undefined;

/** Every reader is loaded at start, so it imports a heavy parser only when that is needed. */
export interface Reader {
  name: string;
  /** Completes "Read as …" in the import report. */
  description: string;
  /** Its name in the window's menu. Only a reader that has one can be chosen. */
  label?: string;
  extensions?: RegExp;
  /** Whether its notes name patients, and whether those ids say who issued them. */
  patientIds?: 'bare' | 'with-authority';
  /** Whether its records can replace or withdraw earlier ones. */
  hasVersions?: boolean;
  /** Whether it decodes bytes by rules of its own, so that the report names no encoding. */
  hasOwnEncoding?: boolean;
  recogniseBinary?(probe: BinaryProbe): Answer | Promise<Answer>;
  recognise?(probe: TextProbe): Answer | Promise<Answer>;
  /** Asked only for a text that no reader recognised. */
  guess?(probe: TextProbe): Answer | Promise<Answer>;
}
