import type { CheckedInput } from '../../../contract/calls.ts';
import type { TablePreview } from '../../../contract/importing.ts';
import { checkEncoding, findSources, openSource } from '../../formats/read.ts';
import { keyOf } from '../../formats/tables/columns.ts';
import { previewTable } from '../../formats/tables/read-table.ts';
import { reasonOf } from '../../formats/wording.ts';

/** A folder can hold a million notes, and a preview must come at once. */
const MOST = { files: 300, layouts: 10 };
const LIKELY_TABLE = /\.(?:csv|tsv|tab|psv|xls[xm]|jsonl?|ndjson|gz|zip)$/i;

/** A file that cannot be read at all is left to the import's report. */
export async function previewImport(request: CheckedInput<'imports.preview'>): Promise<TablePreview[]> {
  if (request.encoding !== undefined) checkEncoding(request.encoding);
  const previews = new Map<string, TablePreview>();
  const sources = findSources(request.paths, request);
  let files = 0;
  for (const source of sources.sort((a, b) => +LIKELY_TABLE.test(b.path) - +LIKELY_TABLE.test(a.path))) {
    for await (const opened of openSource(source, request)) {
      for (const sheet of ('found' in opened && 'sheets' in opened.found && opened.found.sheets) || []) {
        const table = await sheet.open().catch(() => null);
        if (!table) continue;
        const key = table.columns.map(keyOf).join();
        const known = previews.get(key);
        if (known) known.alike++;
        else {
          const preview = await previewTable(table, request.tables ?? []).catch(async (error) => ({
            ...(await previewTable(table, []).catch(() => null)),
            problem: reasonOf(error),
          }));
          if ('header' in preview)
            previews.set(key, { ...(preview as TablePreview), path: opened.path, alike: 0 });
        }
      }
      if (++files >= MOST.files || previews.size >= MOST.layouts) return [...previews.values()];
    }
  }
  return [...previews.values()];
}
