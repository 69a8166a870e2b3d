import { z } from 'zod';

interface Call<Input extends z.ZodType, Result> {
  input: Input;
  /** Carries the result's type; never set. */
  output?: Result;
}

export function returns<Result>(): <Input extends z.ZodType>(input: Input) => Call<Input, Result> {
  return (input) => ({ input });
}

export const nothing = z.object({});
export const id = z.number().int();
export const path = z.string().min(1);
/** Where to write, and whether what is there may be replaced though it is not an earlier export. */
export const output = { out: path, overwrite: z.boolean().optional() };
export interface Output {
  out: string;
  overwrite?: boolean;
}
export const page = {
  offset: z.number().int().min(0).default(0),
  limit: z.number().int().min(1).max(500).default(100),
};

export interface Progress {
  stage: string;
  done: number;
  /** Null while it is not known. */
  total: number | null;
  secondsLeft: number | null;
}
