import type { CheckedInput } from '../../../contract/calls.ts';
import type { PathPreview } from '../../../contract/importing.ts';
import { PathPattern } from '../../formats/path-pattern.ts';
import { findSources, openSource } from '../../formats/read.ts';

const MOST = { files: 100, fitting: 3, others: 2 };

/** What a pattern makes of the paths of the first files. */
export async function previewPaths(request: CheckedInput<'imports.patients'>): Promise<PathPreview> {
  const pattern = new PathPattern(request.patientFrom);
  const tried: PathPreview['examples'] = [];
  files: for (const outer of findSources(request.paths, request))
    for await (const { path, source } of openSource(outer, {})) {
      const file = path.split(/[\\/]/).slice(-source.id.split('/').length).join('/');
      if (tried.push({ file, patient: pattern.patientOf(path, source) ?? null }) >= MOST.files) break files;
    }
  const fitting = tried.filter(({ patient }) => patient);
  const others = tried.filter(({ patient }) => !patient);
  return {
    files: tried.length,
    fitting: fitting.length,
    examples: [...fitting.slice(0, MOST.fitting), ...others.slice(0, MOST.others)],
  };
}
