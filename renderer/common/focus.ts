// Where the keyboard's focus can go, and where it goes back to.

/** An attachment that makes a scrolling box a tab stop for as long as some of it is out of view. */
export function scrollsByKeys(box: HTMLElement): () => void {
  const sizes = new ResizeObserver(() => {
    if (box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1) box.tabIndex = 0;
    else box.removeAttribute('tabindex');
  });
  for (const element of [box, ...box.children]) sizes.observe(element);
  return () => sizes.disconnect();
}

/** An attachment for the current item of a list that scrolls. */
export function keepInView(item: HTMLElement): void {
  item.scrollIntoView({ block: 'nearest' });
}

/** The last title is that of Help, when it lies over a screen. */
function focusTitle(): void {
  const title = [...document.querySelectorAll('h1')].at(-1);
  title?.setAttribute('tabindex', '-1');
  title?.focus();
}

/** Unless a part of the screen or a dialog has the focus, Tab goes on from the screen's title. */
export function focusScreen(): void {
  if (!document.activeElement?.closest('main, [role=dialog]')) focusTitle();
}

/** Returns what puts the focus back where it is now or, if that is gone by then, on the screen. */
export function rememberFocus(): () => void {
  const focused = document.activeElement as HTMLElement | null;
  // A menu closes at once, so its button stands in for it.
  const opener = focused?.closest('[role=menu]')
    ? document.querySelector<HTMLElement>('[aria-haspopup=menu][aria-expanded=true]')
    : focused;
  return () => {
    opener?.focus({ preventScroll: true });
    if (document.activeElement === document.body) focusScreen();
  };
}

/** To the next or previous of the window's parts: the rail, the screen and the jobs. */
export function focusNextPart(by: 1 | -1): void {
  const parts = [...document.querySelectorAll<HTMLElement>('[data-part]')];
  const at = parts.findIndex((part) => part.contains(document.activeElement));
  const part = parts.at(at < 0 ? 0 : (at + by) % parts.length);
  if (part?.tagName === 'MAIN') focusTitle();
  else (part?.querySelector<HTMLElement>('[aria-current]') ?? part?.querySelector('button'))?.focus();
}
