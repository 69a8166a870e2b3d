<script lang="ts">
  import { plural } from '../common/words.ts';
  import { getApp } from '../state/app.svelte.ts';

  let { chosen = $bindable() }: { chosen: string[] } = $props();
  const app = getApp();
</script>

<fieldset>
  <legend>Learn from</legend>
  <div class="stack tight">
    {#each app.corpora as { name, documents, splits } (name)}
      <label class="check">
        <input type="checkbox" value={name} bind:group={chosen} />{name}
        <span class="muted">
          {plural(documents - splits.test, 'record')}{splits.test ? ', leaving out the test split' : ''}
        </span>
      </label>
    {:else}
      <p class="muted">There are no records yet. Import some under Records first.</p>
    {/each}
  </div>
</fieldset>
