import type { CallInput, CallName, CallOutput } from '../../electron/contract/calls.ts';
import { messageOf } from '../common/words.ts';
import { getApp, type App } from './app.svelte.ts';

interface Options {
  app?: App;
  /** How long the input must stay the same before it is sent. */
  delayMs?: number;
  /** For an answer that no job or deletion can change. */
  lasting?: boolean;
  /** How often to ask again, for an answer that changes without an event. */
  pollMs?: number;
}

/** A call that follows its input, one request at a time. Null input asks nothing. Made in a component. */
export class Query<Name extends CallName> {
  readonly #key: string;
  #asked = $state(0);
  #answer = $state.raw<{ key: string; value?: CallOutput<Name>; error?: string } | null>(null);

  constructor(name: Name, input: () => CallInput<Name> | null, options: Options = {}) {
    const { app = getApp(), delayMs = 0, lasting, pollMs } = options;
    this.#key = $derived(JSON.stringify(input()));
    let queue = Promise.resolve();

    $effect(() => {
      if (!pollMs) return;
      const timer = setInterval(() => this.askAgain(), pollMs);
      return () => clearInterval(timer);
    });

    $effect(() => {
      const key = this.#key;
      void this.#asked;
      if (!lasting) void app.revision;
      if (key === 'null') return;
      let wanted = true;
      const ask = async (): Promise<void> => {
        if (!wanted) return;
        const answer = await app.call(name, JSON.parse(key)).then(
          (value) => ({ key, value }),
          (error) => ({ key, error: messageOf(error) }),
        );
        if (wanted) this.#answer = answer;
      };
      const timer = setTimeout(() => (queue = queue.then(ask)), delayMs);
      return () => {
        wanted = false;
        clearTimeout(timer);
      };
    });
  }

  /** The present answer stays until the new one comes. */
  askAgain(): void {
    this.#asked++;
  }

  get loading(): boolean {
    return this.#key !== 'null' && this.#answer?.key !== this.#key;
  }

  /** The answer to the present input, and never to an earlier one. */
  get value(): CallOutput<Name> | undefined {
    return this.#answer?.key === this.#key ? this.#answer.value : undefined;
  }

  /** The last answer, to keep on screen while the next one comes. */
  get latest(): CallOutput<Name> | undefined {
    return this.#key === 'null' ? undefined : this.#answer?.value;
  }

  /** The input that `latest` answers, as JSON. */
  get latestKey(): string | undefined {
    return this.#key === 'null' ? undefined : this.#answer?.key;
  }

  get error(): string | undefined {
    return this.#answer?.key === this.#key ? this.#answer.error : undefined;
  }
}
