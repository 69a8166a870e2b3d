import { z } from 'zod';

interface Call<Input extends z.ZodType, Output> {
  input: Input;
  /** Carries the result's type; never set. */
  output?: Output;
}

export function returns<Output>(): <Input extends z.ZodType>(input: Input) => Call<Input, Output> {
  return (input) => ({ input });
}

export const nothing = z.object({});
export const id = z.number().int();
export const path = z.string().min(1);
export const page = {
  offset: z.number().int().min(0).default(0),
  limit: z.number().int().min(1).max(500).default(100),
};
