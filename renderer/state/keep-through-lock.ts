import { onMount } from 'svelte';
import { getApp } from './app.svelte.ts';

/** A lock takes every screen down. This gives a component its choices back afterwards. Called as it is made. */
export function keepThroughLock<Value>(name: string, read: () => Value, write: (value: Value) => void): void {
  const { choices } = getApp().place;
  choices.giveBack(name, write);
  onMount(() => choices.offer(name, read));
}
