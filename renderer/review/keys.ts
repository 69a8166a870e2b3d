// The keys of chart review, as they are listed for the user.

export const reviewKeys: Record<string, { keys: string; does: string }[]> = {
  Decide: [
    { keys: 'I', does: 'Include the patient, or add one who was not found' },
    { keys: 'E', does: 'Exclude the patient' },
    { keys: 'U', does: 'Mark the patient unsure' },
    { keys: 'Delete', does: 'Clear the decision' },
    { keys: 'C', does: 'Write a comment, which Enter saves' },
    { keys: 'Z', does: 'Undo' },
    { keys: 'S P', does: 'Skip to the next patient, or go to the previous one' },
    { keys: 'L', does: 'The next list of patients' },
  ],
  Read: [
    { keys: 'J K', does: 'The next or previous evidence' },
    { keys: '1–9', does: 'The evidence of that criterion' },
    { keys: 'N Shift+N', does: 'The patient’s next or previous note' },
    { keys: 'A', does: 'Mark all entities, or only the evidence' },
    { keys: 'R', does: 'Go into the note, to scroll it with the arrow keys' },
    { keys: '?', does: 'Show these keys' },
  ],
};

/** These would decide on patients whom nobody has read, or undo more than was meant. */
const NEVER_REPEATED = ['i', 'e', 'u', 'z', 'Delete'];

/** Does what a key stands for, unless the key belongs to a field, a dialog, Help or another part of the window. */
export function pressKey(event: KeyboardEvent, actions: Record<string, (() => void) | undefined>): void {
  const { key, altKey, ctrlKey, metaKey, shiftKey } = event;
  const target = event.target as HTMLElement;
  const isHere = target === document.body || target.closest('[data-review]');
  // A menu of choices does not keep its letters, or S would change a fact to "Someone else's" in place of skipping.
  const isCovered = document.querySelector('[role=dialog], [role=menu], [inert] [data-review]');
  if (
    !isHere ||
    isCovered ||
    target.matches('input:not([type=checkbox]), textarea') ||
    event.defaultPrevented
  )
    return;
  const letter = key.length === 1 ? key.toLowerCase() : key === 'Backspace' ? 'Delete' : key;
  if (altKey || ((ctrlKey || metaKey) && (letter !== 'z' || shiftKey))) return;
  const action = (shiftKey && actions[`Shift+${letter}`]) || actions[letter];
  if (!action) return;
  event.preventDefault();
  if (!(event.repeat && NEVER_REPEATED.includes(letter))) action();
}
