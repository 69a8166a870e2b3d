import { z } from 'zod';
import { deviceChoices } from './learning/settings.ts';

export const compute = z.object({
  device: z.enum(deviceChoices).optional(),
  threads: z.number().int().min(1).max(256).optional(),
});
export type Compute = z.infer<typeof compute>;
