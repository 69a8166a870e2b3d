<script lang="ts">
  import { assertionNames, type Rules } from '../../electron/contract/rules.ts';
  import SelectField from '../components/fields/SelectField.svelte';
  import TextField from '../components/fields/TextField.svelte';
  import PhrasesField from './PhrasesField.svelte';

  let { sections = $bindable() }: { sections: Rules['sections'] } = $props();
  let added = $state<Rules['sections'][number]>();

  function add(): void {
    sections.unshift({ name: 'New section', assertion: 'present', headings: [] });
    added = sections[0];
  }
</script>

<p class="muted">
  A section starts at one of its headings, or at a longer heading that holds one. It ends at the next heading
  of its rank, whether or not that is listed here.
</p>
<div><button onclick={add}>Add a section</button></div>
{#each sections as section, at (section)}
  <details open={section === added}>
    <summary>
      {section.name}{#if section.assertion !== 'present'}<span class="muted">
          &nbsp;· {assertionNames[section.assertion]}
        </span>{/if}
    </summary>
    <div class="stack">
      <div class="columns">
        <TextField label="Name" maxlength={100} bind:value={section.name} />
        <SelectField
          label="Assertion"
          hint="For the text that belongs under the heading, where no cue says otherwise."
          options={assertionNames}
          bind:value={section.assertion}
        />
      </div>
      <PhrasesField label="Headings" bind:value={section.headings} />
      <div><button onclick={() => sections.splice(at, 1)}>Remove this section</button></div>
    </div>
  </details>
{/each}
