import { UserError, type Failure } from './errors.ts';

export interface Request {
  id: number;
  name: string;
  input: unknown;
}

export type Outcome<Value = unknown> = { ok: true; value: Value } | { ok: false; error: Failure };

export type Reply = { id: number } & Outcome;

/** Pairs requests sent to another process with its replies. */
export class Caller {
  readonly #send: (request: Request) => void;
  readonly #waiting = new Map<number, (outcome: Outcome) => void>();
  #nextId = 1;

  constructor(send: (request: Request) => void) {
    this.#send = send;
  }

  call(name: string, input: unknown): Promise<Outcome> {
    return new Promise((resolve) => {
      const id = this.#nextId++;
      this.#waiting.set(id, resolve);
      this.#send({ id, name, input });
    });
  }

  receive({ id, ...outcome }: Reply): void {
    this.#waiting.get(id)?.(outcome);
    this.#waiting.delete(id);
  }

  /** Answers every open call, for when the other process has gone. */
  failAll(error: Failure): void {
    for (const id of [...this.#waiting.keys()]) this.receive({ id, ok: false, error });
  }
}

export function unwrap<Value>(outcome: Outcome<Value>): Value {
  if (outcome.ok) return outcome.value;
  throw new UserError(outcome.error.code, outcome.error.message);
}
