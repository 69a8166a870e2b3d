<!-- What can still hold words of notes once they are deleted. -->
<script lang="ts">
  import type { Erasure } from '../../electron/contract/workspace.ts';

  let { erasure }: { erasure: Erasure } = $props();
  const { learners, automaticBackups } = $derived(erasure);
</script>

{#if learners.length > 0}
  <div class="stack tight">
    <p>These learned from the notes, and may hold words of them. They stay until you delete them too:</p>
    <ul aria-label="Learned from the notes">
      {#each learners as learner (learner)}<li>The {learner.kind} <strong>{learner.name}</strong></li>{/each}
    </ul>
  </div>
{:else}
  <p>No model or embedding in this workspace is known to have learned from the notes.</p>
{/if}
{#if automaticBackups.length > 0}
  <div class="stack tight">
    <p>These backups, made before upgrades, may hold the notes too:</p>
    <ul>
      {#each automaticBackups as path (path)}<li>{path}</li>{/each}
    </ul>
  </div>
{/if}
<p class="muted">The files that you imported, your exports and your backups are not touched.</p>

<style>
  ul {
    overflow-wrap: anywhere;
  }
</style>
