// The words of the built-in vocabulary. The recogniser's own word list lacks most drugs and many diseases.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { resourcesFolder } from '../../../common/paths.ts';

/** In lower case. */
export function clinicalWords(): Set<string> {
  const folder = join(resourcesFolder, 'vocabularies/core');
  const texts = readdirSync(folder).flatMap((name) =>
    name.endsWith('.tsv') ? readFileSync(join(folder, name), 'utf8') : [],
  );
  return new Set(
    texts
      .join('\n')
      .toLowerCase()
      .match(/\p{L}{4,}/gu),
  );
}
