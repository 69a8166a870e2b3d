import { calls, type CallName, type CallOutput, type CheckedInput } from '../../contract/calls.ts';
import type { Reply, Request } from '../../contract/channel.ts';
import { UserError } from '../../contract/errors.ts';
import { failureOf } from '../common/failures.ts';

export type Handlers<Names extends CallName = CallName> = {
  [Name in Names]: (input: CheckedInput<Name>) => CallOutput<Name> | Promise<CallOutput<Name>>;
};

/** Checks a request against the contract and answers it. Never rejects. */
export async function answer(handlers: Partial<Handlers>, { id, name, input }: Request): Promise<Reply> {
  try {
    if (!Object.hasOwn(handlers, name)) throw new UserError('usage', `The engine has no call "${name}".`);
    const handler = handlers[name as CallName] as (input: unknown) => unknown;
    return { id, ok: true, value: (await handler(calls[name as CallName].input.parse(input ?? {}))) ?? null };
  } catch (error) {
    return { id, ok: false, error: failureOf(error) };
  }
}

/** A message to the process that started this one, unless it has gone. */
export function tellParent(message: object): void {
  if (process.connected) process.send?.(message, () => {});
}
