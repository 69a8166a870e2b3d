/** In a field that saves as it is left, Escape takes back what was typed. Only a second Escape closes its dialog. */
export function revertOnEscape(event: KeyboardEvent, isChanged: boolean, revert: () => void): void {
  if (event.key !== 'Escape' || event.isComposing || !isChanged) return;
  event.stopPropagation();
  revert();
}
