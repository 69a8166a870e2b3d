import type { JobDefinition } from '../../jobs/definition.ts';
import { checkLinking, linkLayer } from './link-layer.ts';

export const linkJob: JobDefinition<'link'> = {
  title: ({ corpus, vocabularies }) =>
    `Link ${corpus}${vocabularies ? ` to ${vocabularies.join(', ')}` : ''}`,
  check: checkLinking,
  audit: { action: 'ran' },
  uses: ({ corpus, learn, vocabularies }) => ({ corpus: [corpus, ...learn], vocabulary: vocabularies }),
  run: linkLayer,
};
