<script lang="ts">
  import type { Erasable, Erasure } from '../../electron/contract/workspace.ts';
  import { count, plural } from '../common/words.ts';
  import FormDialog from '../components/FormDialog.svelte';
  import Notice from '../components/Notice.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import ErasedDialog from './ErasedDialog.svelte';
  import Remains from './Remains.svelte';

  interface Props {
    target: Erasable;
    erasure: Erasure;
    /** How many of a corpus's records were annotated in this workspace. */
    edited?: number;
    isWatched?: boolean;
  }
  let { target, erasure, edited, isWatched }: Props = $props();
  const app = getApp();
  const { kind, name } = $derived(target);
  const records = $derived(plural(erasure.documents, 'record'));

  async function erase(): Promise<void> {
    const erased = await app.call(kind === 'corpus' ? 'corpora.delete' : 'patients.delete', { name });
    app.place.record = null;
    app.place.choices.clear();
    await app.refresh();
    if (app.unlocked) app.dialogs.show(ErasedDialog, { erasure: erased });
  }
</script>

<FormDialog title="Delete the {kind} “{name}”?" verb="Delete {kind}" danger onsubmit={erase}>
  <p>
    {kind === 'corpus' ? `Its ${records}` : `Their ${records} in ${erasure.corpora.join(', ')}`}
    {erasure.annotated > 0 ? `(${count(erasure.annotated)} annotated)` : ''} will be deleted from this workspace,
    with every annotation and entity. This cannot be undone.
  </p>
  {#if edited}
    <Notice
      kind="warning"
      text="{plural(
        edited,
        'record has',
        'records have',
      )} been annotated by hand here. That work is in no imported file, and is lost unless you export it first."
    />
  {/if}
  {#if isWatched}
    <Notice
      kind="warning"
      text={kind === 'corpus'
        ? 'Its folders will no longer be watched.'
        : 'A folder is watched for these records. If a file there holds their notes and changes, they will be imported again.'}
    />
  {/if}
  <Remains {erasure} />
</FormDialog>
