<script lang="ts">
  import type { UnknownWords } from '../../electron/contract/learning/settings.ts';
  import { unknownWordRows } from '../../electron/contract/learning/model-facts.ts';

  let { words, cleaned }: { words: UnknownWords; cleaned: boolean } = $props();
  const [[title, ...headings], ...rows] = $derived(unknownWordRows(words));
</script>

<section class="stack tight">
  <h3>{title}</h3>
  <p class="muted small">
    Words of the training notes that the embedding lacks. The clean-up looks them up again without quotation
    marks and outer punctuation; this model {cleaned ? 'uses it' : 'does not use it'}.
  </p>
  <table aria-label={title}>
    <thead>
      <tr>
        <td></td>
        {#each headings as heading (heading)}<th class="number">{heading}</th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each rows as [name, ...cells] (name)}
        <tr>
          <th scope="row">{name}</th>
          {#each cells as cell, index (index)}<td class="number">{cell}</td>{/each}
        </tr>
      {/each}
    </tbody>
  </table>
</section>

<style>
  section {
    max-width: 680px;
  }
</style>
