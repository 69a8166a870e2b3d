// An ELMo as a bundle holds it. Nothing here needs TensorFlow.
import { z } from 'zod';
import { UserError } from '../../../contract/errors.ts';
import { floatsOf, type Bundle } from '../../common/bundle.ts';
import type { Normalisation } from '../../text/normalise.ts';
import {
  arrayShapes,
  checkFinite,
  parseOptions,
  sizeOf,
  type ElmoArrays,
  type ElmoOptions,
} from './options.ts';

export interface SavedElmo {
  options: ElmoOptions;
  arrays: ElmoArrays;
  normalisation: Normalisation;
}

const metaSchema = z.object({
  kind: z.literal('elmo'),
  options: z.unknown(),
  normalisation: z.enum(['clinical', 'none']),
});

export function savedElmoOf({ meta, arrays }: Bundle): SavedElmo {
  const source = 'The saved ELMo';
  const parsed = metaSchema.safeParse(meta);
  if (!parsed.success)
    throw new UserError('damaged', `${source} is damaged: its description cannot be read.`);
  const options = parseOptions(parsed.data.options, source);
  const checked: ElmoArrays = {};
  for (const [name, shape] of Object.entries(arrayShapes(options))) {
    checked[name] = floatsOf(arrays, name);
    if (checked[name].length !== sizeOf(shape)) {
      throw new UserError('damaged', `${source} is damaged: "${name}" has the wrong size.`);
    }
    checkFinite(checked[name], name, source);
  }
  return { options, arrays: checked, normalisation: parsed.data.normalisation };
}
