import { z } from 'zod';

export const count = (most: number): z.ZodNumber => z.number().int().min(1).max(most);
export const seed = z
  .number()
  .int()
  .min(0)
  .max(2 ** 32 - 1);
