<script lang="ts">
  import { statusNames } from '../../electron/contract/records.ts';
  import { ruleTables } from '../../electron/contract/rule-tables.ts';
  import {
    assertionNames,
    fieldKinds,
    hiddenPhraseWarning,
    timeNames,
    MOST_TRIED_CHARACTERS,
    type Rules,
    type RuleScores,
  } from '../../electron/contract/rules.ts';
  import { namesOf } from '../common/choices.ts';
  import Field from '../components/fields/Field.svelte';
  import LabelChip from '../components/LabelChip.svelte';
  import Notice from '../components/Notice.svelte';
  import SelectField from '../components/fields/SelectField.svelte';
  import TableView from '../components/TableView.svelte';
  import { Action } from '../state/action.svelte.ts';
  import { getApp } from '../state/app.svelte.ts';
  import { Query } from '../state/query.svelte.ts';

  let { rules }: { rules: Rules } = $props();
  const app = getApp();
  const kept = app.place.remember('trial of the rules', {
    text: 'Denies [[chest pain]] but has a [[cough]]. Her mother had [[asthma]].\n[[Paracetamol|drug]] [[1 g|dosage]] for [[fever]]. Stop [[naproxen|drug]].',
  });
  const tried = new Query('rules.try', () => ({ rules, text: kept.text }), { delayMs: 300, lasting: true });

  const annotated = $derived(app.corpora.filter((corpus) => corpus.annotated > 0));
  let corpus = $derived(annotated.at(0)?.name);
  const scoring = new Action();
  // A score is for the rules and the corpus that it was asked for.
  let scores = $derived<RuleScores | undefined>((void JSON.stringify(rules), void corpus, undefined));
  const score = (): Promise<void> =>
    scoring.run(async () => (scores = await app.call('rules.score', { rules, corpus: corpus! })));
</script>

<Field
  label="Try the rules on a text"
  hint="Put entities in [[double brackets]], with |label unless they are problems. Without any, starter finds them."
>
  {#snippet children(control)}<textarea
      {...control}
      rows="5"
      spellcheck="false"
      maxlength={MOST_TRIED_CHARACTERS}
      bind:value={kept.text}></textarea>{/snippet}
</Field>
<Notice text={tried.error} />
{#each tried.latest?.hidden ?? [] as phrase, at (at)}
  <Notice kind="warning" text={hiddenPhraseWarning(phrase)} />
{/each}
{#snippet decided(value: string | undefined, cue: string | null)}
  <td>
    {value}{#if value && cue}<div class="muted small">“{cue}”</div>{/if}
  </td>
{/snippet}
{#if tried.latest?.entities.length}
  <table aria-label="What the rules decide">
    <thead><tr><th>Entity</th><th>Assertion</th><th>Status</th><th>Time</th><th>Section</th></tr></thead>
    <tbody>
      {#each tried.latest.entities as entity, at (at)}
        {const { assertion, status, historical, timeCueText, fields } = $derived(entity)}
        <tr>
          <th scope="row">
            {entity.text}
            <LabelChip label={entity.label} />
            {#each fieldKinds.filter((kind) => fields?.[kind]) as kind (kind)}
              <div class="muted small">{kind}: {fields?.[kind]}</div>
            {/each}
          </th>
          {@render decided(assertion && assertionNames[assertion], entity.cueText)}
          {@render decided(status && statusNames[status], entity.statusCueText)}
          {@render decided(
            historical ? timeNames.historical : timeCueText ? timeNames.current : undefined,
            timeCueText,
          )}
          <td>{entity.section}</td>
        </tr>
      {/each}
    </tbody>
  </table>
  {#if !tried.latest.entities[0].assertion}
    <Notice kind="info" text="The rules do not cover this text’s language, so they decide nothing." />
  {/if}
{:else if tried.value}
  <p class="muted">No entity was found. Put one in double brackets.</p>
{/if}
{#if corpus}
  <div class="row score">
    <div class="grow">
      <SelectField label="Score them on a corpus" options={namesOf(annotated)} bind:value={corpus} />
    </div>
    <button disabled={scoring.busy} onclick={score}>Score</button>
  </div>
  <Notice text={scoring.error} />
  {#each ruleTables(scores ?? {}) as table (table.id)}<TableView {table} />{/each}
{/if}

<style>
  .score {
    align-items: end;
    margin-top: 10px;
  }
</style>
