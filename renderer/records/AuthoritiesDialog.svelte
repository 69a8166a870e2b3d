<script lang="ts">
  import { plural } from '../common/words.ts';
  import FormDialog from '../components/dialogs/FormDialog.svelte';
  import Notice from '../components/Notice.svelte';
  import SelectField from '../components/fields/SelectField.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import { Query } from '../state/query.svelte.ts';

  const app = getApp();
  const found = new Query('authorities.list', () => ({}));
  const authorities = $derived(found.value ?? []);
  let chosen = $state<Record<string, string>>({});
  const choices = $derived(
    authorities.flatMap(({ name, sameAs }) =>
      (chosen[name] ?? sameAs ?? '') === (sameAs ?? '') ? [] : { name, sameAs: chosen[name] || null },
    ),
  );
</script>

<FormDialog
  title="Who issued the patients’ ids"
  description="One number from two authorities is two patients. If your hospital appears under several names, say so here, and one number becomes one patient. You can undo that here too."
  verb="Save"
  ready={choices.length > 0}
  onsubmit={() => app.change('authorities.set', { choices })}
>
  <Notice text={found.error} />
  {#if found.value && authorities.length < 2}
    <p class="muted">
      {authorities.length === 0
        ? 'No id names an authority.'
        : `The only authority is ${authorities[0].name}.`}
    </p>
  {:else}
    {#each authorities as { name, patients, sameAs } (name)}
      <SelectField
        label={name}
        hint={plural(patients, 'patient')}
        options={[
          ['', 'An authority of its own'],
          ...authorities
            .filter((other) => other.name !== name)
            .map((other): [string, string] => [other.name, `The same as ${other.name}`]),
        ]}
        bind:value={() => chosen[name] ?? sameAs ?? '', (other) => (chosen[name] = other)}
      />
    {/each}
  {/if}
</FormDialog>
