import { getApp } from './app.svelte.ts';

/**
 * Like `Place.remember`, for choices that the component must check before it takes them back, or that it derives.
 * Called as the component is made. A `name` that can change is given as a function.
 */
export function keepChoices<Value>(
  name: string | (() => string),
  read: () => Value,
  write: (value: Value) => void,
): void {
  const { choices } = getApp().place;
  const key = (): string => (typeof name === 'string' ? name : name());
  if (choices.has(key())) write(choices.get(key()) as Value);
  $effect(() => {
    choices.set(key(), read());
  });
}
