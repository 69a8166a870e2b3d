<script lang="ts">
  import type { Erasable, Erasure } from '../../../electron/contract/safekeeping/deletion.ts';
  import { count, plural } from '../../common/words.ts';
  import FormDialog from '../../components/dialogs/FormDialog.svelte';
  import Notice from '../../components/Notice.svelte';
  import { getApp } from '../../state/app.svelte.ts';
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
  const { kind } = $derived(target);
  const name = $derived(target.kind === 'record' ? target.ids.join(', ') : target.name);
  const corpora = $derived(erasure.corpora.join(', '));
  const records = $derived(plural(erasure.documents, 'record'));

  async function erase(): Promise<void> {
    const erased = await (target.kind === 'record'
      ? app.call('records.delete', target)
      : app.call(kind === 'corpus' ? 'corpora.delete' : 'patients.delete', { name }));
    app.place.record = null;
    app.place.choices.clear();
    await app.refresh();
    if (app.unlocked) app.dialogs.show(ErasedDialog, { erasure: erased });
  }
</script>

<FormDialog title="Delete the {kind} “{name}”?" verb="Delete {kind}" danger onsubmit={erase}>
  <p>
    {{
      corpus: `Its ${records}`,
      patient: `Their ${records} in ${corpora}`,
      record: `This record of ${corpora}`,
    }[kind]}
    {erasure.annotated > 0 ? `(${count(erasure.annotated)} annotated)` : ''} will be deleted from this workspace,
    with {erasure.earlierVersions > 0 ? `${plural(erasure.earlierVersions, 'earlier version')} and` : ''} every
    annotation and entity. This cannot be undone.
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
  {#if kind !== 'corpus'}
    <p>
      Imports and watched folders will skip {kind === 'patient' ? 'their notes' : 'it'}, until you allow that
      again on the Workspace screen.
    </p>
  {/if}
  {#if isWatched}<Notice kind="warning" text="Its folders will no longer be watched." />{/if}
  <Remains {erasure} />
</FormDialog>
