import { InvalidArgumentError, Option, type Command } from 'commander';
import { ZodError, type ZodType } from 'zod';
import { UserError } from '../contract/errors.ts';
import { jobRequest, type Compute, type JobKind, type RequestOf } from '../contract/jobs.ts';
import { deviceChoices } from '../contract/learning/settings.ts';
import { splits } from '../contract/records.ts';

export interface GlobalOptions extends Compute {
  workspace?: string;
  passphraseFile?: string;
  json?: boolean;
}

/** A command's own options, which the contract checks, with the global ones. */
export type Options = GlobalOptions & Record<string, unknown>;

export function number(text: string): number {
  if (text.trim() === '' || !Number.isFinite(Number(text)))
    throw new InvalidArgumentError('It must be a number.');
  return Number(text);
}

export function positiveInteger(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) < 1)
    throw new InvalidArgumentError('It must be a whole number from 1 up.');
  return Number(text);
}

/** One of a few words in any letter case or, for a variadic option, several. */
export function choice(flags: string, description: string, choices: readonly string[]): Option {
  const option = new Option(flags, description).choices(choices);
  return option.argParser<string | string[]>((text, earlier = []) => {
    if (!choices.includes(text.toLowerCase()))
      throw new InvalidArgumentError(`It must be one of: ${choices.join(', ')}.`);
    return option.variadic ? [...earlier, text.toLowerCase()] : text.toLowerCase();
  });
}

export const splitOption = (description: string): Option => choice('--split <split>', description, splits);

export function addGlobalOptions(program: Command): void {
  program
    .addOption(new Option('--workspace <folder>', 'the workspace to use').env('CHARTMARK_WORKSPACE'))
    .option('--passphrase-file <file>', "read the workspace's passphrase from this file's first line")
    .option('--json', 'print one JSON value on standard output')
    .addOption(choice('--device <device>', 'where networks run', deviceChoices))
    .option('--threads <count>', 'how many cores to use (default: all)', positiveInteger);
}

/** What a command does. It is given all the options, then the command's arguments. */
export type Run = (options: Options, ...operands: never[]) => Promise<void>;

export function subcommand(parent: Command, name: string, run: Run): Command {
  const command = parent.command(name);
  return command.action(() => run(command.optsWithGlobals(), ...(command.processedArgs as never[])));
}

export function flagName(key: string): string {
  return key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

/** Checks options against the contract, and names a wrong one by its flag. */
export function checked<Value>(schema: ZodType<Value>, fields: Record<string, unknown>): Value {
  try {
    return schema.parse(fields);
  } catch (error) {
    if (!(error instanceof ZodError)) throw error;
    const flag = (path: PropertyKey[]): string =>
      flagName(String(path.findLast((key) => typeof key === 'string')));
    throw new UserError(
      'usage',
      error.issues.map(({ path, message }) => `--${flag(path)}: ${message}.`).join(' '),
    );
  }
}

export function requestOf<Kind extends JobKind>(
  kind: Kind,
  fields: Record<string, unknown>,
): RequestOf<Kind> {
  return checked(jobRequest, { ...fields, kind }) as RequestOf<Kind>;
}
