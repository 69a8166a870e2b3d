import type { App } from '../state/app.svelte.ts';
import { topicFor } from './topics.ts';

/** Opens the user guide at the section for what is on screen. */
export function openHelp({ place, unlocked, dialogs }: App): void {
  const screen = place.screen === 'records' && place.annotating ? 'editor' : place.screen;
  place.openHelp(topicFor(unlocked ? screen : 'welcome'), Boolean(dialogs.open ?? dialogs.picking));
}
