import { flushSync } from 'svelte';
import { onTestFinished, vi } from 'vitest';
import { Note } from '../../../../renderer/editor/note.svelte.ts';
import { App } from '../../../../renderer/state/app.svelte.ts';
import { FakeEngine } from './fake-engine.js';

/** Runs the effects, answers and timers that are due within that time, and all that they set off. */
export async function settle(milliseconds = 0) {
  await vi.advanceTimersByTimeAsync(milliseconds);
  flushSync();
  await vi.advanceTimersByTimeAsync(1);
}

/** An app with a workspace open. Its clock moves only in `settle`. */
export async function startApp() {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const engine = new FakeEngine();
  const app = new App(engine);
  await app.start();
  return { app, engine };
}

/** Makes something as a component would. `close` is that component leaving the screen. */
export function inComponent(make) {
  let made;
  const close = $effect.root(() => void (made = make()));
  onTestFinished(close);
  flushSync();
  return [made, close];
}

export async function openNote(app, { id = 1, text = '', onfinished = () => {} } = {}) {
  const opened = inComponent(() => new Note(app, { id, text, corpus: 'clinic' }, onfinished));
  await settle();
  return opened;
}

/** A value that effects follow. */
export function reactive(value) {
  const box = $state({ value });
  return box;
}

/** Derives a value and shows it whenever it changes, as a component does. */
export function follow(derive, show) {
  const value = $derived(derive());
  $effect(() => void show(value));
}
