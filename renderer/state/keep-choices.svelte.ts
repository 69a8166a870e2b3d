import { getApp } from './app.svelte.ts';

/**
 * A lock, or a visit to another screen, takes a component down. This gives it its choices back, such as a search.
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
