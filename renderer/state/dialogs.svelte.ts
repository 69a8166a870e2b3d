import { tick, type Component } from 'svelte';
import type { Bridge, PickRequest } from '../../electron/contract/bridge.ts';
import { rememberFocus } from '../common/focus.ts';

type Props = Record<string, unknown>;

/** The one open dialog, and the file picker or the question that may lie over it. */
export class Dialogs {
  readonly #picker: Bridge['picker'];
  #restoreFocus: (() => void) | undefined;
  open = $state.raw<{ component: Component<Props>; props: Props } | null>(null);
  picking = $state.raw<{ request: PickRequest; answer(paths: string[]): void } | null>(null);
  replacing = $state.raw<{ reason: string; answer(replaces: boolean): void } | null>(null);

  constructor(picker: Bridge['picker']) {
    this.#picker = picker;
  }

  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- Svelte's own bound on props
  show<Own extends Record<string, any>>(component: Component<Own>, props: NoInfer<Own>): void {
    // One dialog may lead to another, and the last goes back to what opened the first.
    if (!this.open) this.#restoreFocus = rememberFocus();
    this.open = { component: component as Component<Props>, props };
  }

  close(): void {
    this.picking?.answer([]);
    this.replacing?.answer(false);
    if (this.open) void tick().then(this.#restoreFocus);
    this.open = null;
  }

  /** `refusal` is the engine's message, whose advice the question's buttons take the place of. */
  async askToReplace(refusal: string): Promise<boolean> {
    const reason = refusal.replace(/ Choose another [^/\\]*$/, '');
    const replaces = await new Promise<boolean>((answer) => (this.replacing = { reason, answer }));
    this.replacing = null;
    return replaces;
  }

  async pickToSave(title: string, suggestedName: string): Promise<string | undefined> {
    return (await this.pick({ mode: 'save', title, suggestedName })).at(0);
  }

  async pick(request: PickRequest): Promise<string[]> {
    if (this.#picker.kind === 'system') return this.#picker.pick(request);
    const paths = await new Promise<string[]>((answer) => (this.picking = { request, answer }));
    this.picking = null;
    return paths;
  }
}
