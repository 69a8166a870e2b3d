<!-- The tables among some files, with a way to correct which column holds what. -->
<script lang="ts">
  import {
    columnRoles,
    type ColumnRole,
    type TableChoice,
    type TablePreview,
  } from '../../electron/contract/importing.ts';
  import { baseName, plural } from '../common/words.ts';
  import Notice from '../components/Notice.svelte';
  import SelectField from '../components/fields/SelectField.svelte';
  import { Query } from '../state/query.svelte.ts';

  const roleNames: Record<ColumnRole, string> = {
    text: 'Text',
    id: 'Note id',
    patient: 'Patient',
    date: 'Date',
    type: 'Note type',
    title: 'Title',
    line: 'Row number in a note',
  };

  interface Props {
    paths: string[];
    encoding: string | undefined;
    format?: string;
    tables: TableChoice[];
  }
  let { paths, encoding, format, tables = $bindable() }: Props = $props();
  const found = new Query(
    'imports.preview',
    () => (paths.length > 0 ? { paths, encoding, format, tables } : null),
    { lasting: true },
  );

  const isFor = ({ header }: TableChoice, preview: TablePreview): boolean =>
    String(header) === String(preview.header);
  const choiceOf = (preview: TablePreview): TableChoice =>
    tables.find((own) => isFor(own, preview)) ?? { header: preview.header };

  function change(preview: TablePreview, part: TableChoice): void {
    tables = [...tables.filter((own) => !isFor(own, preview)), { ...choiceOf(preview), ...part }];
  }
</script>

{#if found.loading && !found.latest}<p class="muted" role="status">Looking for tables…</p>{/if}
<Notice text={found.error} />
{#each found.latest ?? [] as preview (String(preview.header))}
  {const { path, sheet, alike, header, roles, rows, dates, problem } = $derived(preview)}
  {const isUnsettled = $derived(dates === 'ambiguous' || dates === 'mixed')}
  <fieldset class="stack">
    <legend>
      {baseName(path)}{sheet ? `, ${sheet}` : ''}{alike > 0 ? `, and ${plural(alike, 'other')} like it` : ''}
    </legend>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <div class="scroller" role="region" aria-label="First rows of {baseName(path)}" tabindex="0">
      <table>
        <thead>
          <tr>
            {#each header as name, at (at)}<th class={{ unused: !Object.values(roles).includes(name) }}>
                {name}
              </th>{/each}
          </tr>
        </thead>
        <tbody>
          {#each rows.slice(0, 3) as cells, row (row)}
            <tr>
              {#each cells as cell, at (at)}<td
                  class={['clip', { unused: !Object.values(roles).includes(header[at]) }]}
                >
                  {cell}
                </td>{/each}
            </tr>
          {/each}
        </tbody>
      </table>
    </div>
    <div class="roles">
      {#each columnRoles as role (role)}
        <SelectField
          label={roleNames[role]}
          options={[[null, 'None'], ...header.map((name) => [name, name] as const)]}
          bind:value={() => roles[role], (name) => change(preview, { [role]: name })}
        />
      {/each}
      {#if dates !== 'plain'}
        <SelectField
          label="Dates such as 03/04"
          options={[
            [undefined, isUnsettled ? 'Choose…' : `Found: ${dates.replace('-', ' ')}`],
            ['day-first', '3 April'],
            ['month-first', 'March 4'],
          ]}
          bind:value={() => choiceOf(preview).dateOrder, (dateOrder) => change(preview, { dateOrder })}
        />
      {/if}
    </div>
    <Notice
      kind="warning"
      text={roles.text === null
        ? 'Choose the column that holds the notes, or this table will be skipped.'
        : problem}
    />
    {#if isUnsettled && !choiceOf(preview).dateOrder}
      <Notice
        kind="warning"
        text="Its first dates could be day-first or month-first. Choose which: unless a later row settles it, the table will be skipped."
      />
    {/if}
  </fieldset>
{/each}

<style>
  td {
    max-width: 260px;
  }
  .unused {
    color: var(--muted);
    font-weight: 400;
  }
  .roles {
    display: grid;
    grid-template-columns: repeat(4, minmax(0, 1fr));
    gap: 10px;
  }
</style>
