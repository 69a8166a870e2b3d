<script lang="ts">
  import FormDialog from '../components/dialogs/FormDialog.svelte';
  import SelectField from '../components/fields/SelectField.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import { changeLabels } from './change-labels.ts';

  /** Left out, added, or the name of the corpus's label. */
  type Use = false | true | string;

  let { corpus, names }: { corpus: string; names: string[] } = $props();
  const app = getApp();
  // svelte-ignore state_referenced_locally
  const uses = $state<Use[]>(names.map(() => false));
  const options: [Use, string][] = $derived([
    [false, 'Leave out'],
    [true, 'Add to my labels'],
    ...(app.corpusNamed(corpus)?.labels ?? []).map(({ name }): [Use, string] => [name, `Suggest as ${name}`]),
  ]);

  async function apply(): Promise<void> {
    for (const [index, name] of names.entries()) {
      const use = uses[index];
      if (use === true) await app.call('labels.add', { corpus, name });
      else if (use) await app.call('labels.merge', { corpus, name, into: use });
    }
  }
</script>

<FormDialog
  title="The model’s other labels"
  description="These are not labels of {corpus}, so they are not suggested. Your choice holds for all of its notes."
  verb="Apply"
  ready={uses.some(Boolean)}
  onsubmit={() => changeLabels(app, apply)}
>
  {#each names as name, index (name)}<SelectField label={name} {options} bind:value={uses[index]} />{/each}
</FormDialog>
