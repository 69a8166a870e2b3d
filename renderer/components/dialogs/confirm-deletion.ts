import type { App } from '../../state/app.svelte.ts';
import ConfirmDialog from './ConfirmDialog.svelte';

type Kind = 'model' | 'embedding' | 'experiment' | 'vocabulary';

export function confirmDeletion(app: App, kind: Kind, name: string, consequences: string): void {
  app.dialogs.show(ConfirmDialog, {
    title: `Delete the ${kind} “${name}”?`,
    text: `${consequences} This cannot be undone.`,
    verb: `Delete ${kind}`,
    onconfirm: () => app.change(kind === 'vocabulary' ? 'vocabularies.delete' : `${kind}s.delete`, { name }),
  });
}
