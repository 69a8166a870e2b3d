import { ZodError } from 'zod';
import { calls, type CallName, type CallOutput, type CheckedInput } from '../../contract/calls.ts';
import type { Outcome, Request } from '../../contract/channel.ts';
import { UserError, type Failure } from '../../contract/errors.ts';
import { inputProblem, planProblem, withoutFlags } from '../../contract/window-wording.ts';
import { failureOf } from '../common/failures.ts';

/** A handler whose call has no result returns nothing, and `answer` sends null. */
type Result<Name extends CallName> = CallOutput<Name> extends null ? void : CallOutput<Name>;

export type Handlers<Pattern extends string = CallName> = {
  [Name in Extract<CallName, Pattern>]: (input: CheckedInput<Name>) => Result<Name> | Promise<Result<Name>>;
};

type Call = Omit<Request, 'id'>;

/** In the window's words. Only a plan that is read from a file keeps its fields' names, since it is edited by hand. */
function failureForWindow(error: unknown, { name, input }: Call): Failure {
  if (error instanceof ZodError) return { code: 'usage', message: inputProblem(input, error.issues[0]) };
  const { code, message } = failureOf(error);
  const given = input as { plan?: unknown; request?: { plan?: unknown } } | undefined;
  const plan = given?.plan ?? given?.request?.plan;
  const isOfPlan = plan !== undefined || name === 'experiments.template' || name === 'jobs.resume';
  return { code, message: withoutFlags(isOfPlan ? planProblem(plan, message) : message) };
}

/** Checks a request against the contract and answers it. Never rejects. */
export async function answer(handlers: Partial<Handlers>, { name, input }: Call): Promise<Outcome> {
  try {
    if (!Object.hasOwn(handlers, name)) throw new UserError('usage', `The engine has no call "${name}".`);
    const handler = handlers[name as CallName] as (input: unknown) => unknown;
    return { ok: true, value: (await handler(calls[name as CallName].input.parse(input ?? {}))) ?? null };
  } catch (error) {
    return { ok: false, error: failureForWindow(error, { name, input }) };
  }
}
