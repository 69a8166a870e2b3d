export interface VocabularySummary {
  name: string;
  builtIn: boolean;
  /** What it was made from, in words. */
  description: string;
  concepts: number;
  names: number;
  /** Between a concept and a parent. */
  links: number;
  /** The standard systems that it has codes in. */
  systems: string[];
  /** Those that were chosen, where its files have any. */
  sources: string[];
  languages: string[];
  leftOut: { reason: string; count: number }[];
  importedAt: string | null;
}
