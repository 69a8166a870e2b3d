<!-- What can still hold words of notes once they are deleted. -->
<script lang="ts">
  import type { Erasure } from '../../../electron/contract/safekeeping/deletion.ts';
  import { plural } from '../../common/words.ts';
  import Notice from '../../components/Notice.svelte';

  let { erasure }: { erasure: Erasure } = $props();
  const { withoutPatient, copies, learners, choices, automaticBackups } = $derived(erasure);
</script>

{#if withoutPatient > 0}
  <Notice
    kind="warning"
    text="{plural(
      withoutPatient,
      'record has no patient id, and is',
      'records have no patient id, and are',
    )} passed over. If one is this patient’s, find it on Records and delete it there."
  />
{/if}
{#if choices > 0}
  <p>The concepts chosen for {plural(choices, 'wording')} that no other record has go with the records.</p>
{/if}
{#if copies.length > 0}
  <div class="stack tight">
    <p>These records have the very same text, and stay:</p>
    <ul class="break" aria-label="Copies">
      {#each copies as copy (copy)}<li><strong>{copy.id}</strong> in {copy.corpus}</li>{/each}
    </ul>
  </div>
{/if}
{#if learners.length > 0}
  <div class="stack tight">
    <p>These learned from the notes, and may hold words of them. They stay until you delete them too:</p>
    <ul class="break" aria-label="Learned from the notes">
      {#each learners as learner (learner)}<li>The {learner.kind} <strong>{learner.name}</strong></li>{/each}
    </ul>
  </div>
{:else}
  <p>No model or embedding in this workspace is known to have learned from the notes.</p>
{/if}
{#if automaticBackups.length > 0}
  <div class="stack tight">
    <p>These backups, made before upgrades, may hold the notes too:</p>
    <ul class="break">
      {#each automaticBackups as path (path)}<li>{path}</li>{/each}
    </ul>
  </div>
{/if}
<p class="muted">The files that you imported, your exports and your backups are not touched.</p>
