<!-- A page's tokens as elements. Raw HTML and web addresses stay text. -->
<script lang="ts">
  import type { MarkedToken, Token, Tokens } from 'marked';
  import { scrollsByKeys } from '../common/focus.ts';
  import { plainText, topicOf, type Page, type Topic } from './markdown.ts';
  import Matches from './Matches.svelte';
  import { imageAt, pages } from './pages.ts';

  const wrappers = { strong: 'strong', em: 'em', del: 'del', paragraph: 'p', blockquote: 'blockquote' };

  let { page, query, onfollow }: { page: Page; query: string; onfollow: (topic: Topic) => void } = $props();

  function follow(event: MouseEvent, topic: Topic): void {
    event.preventDefault();
    onfollow(topic);
  }
</script>

<!-- prettier-ignore -->
{#snippet link({ href, text, tokens }: Tokens.Link)}
  {const topic = $derived(topicOf(href, page.name))}
  {#if topic && pages.some(({ name }) => name === topic.page)}
    <a href="#{topic.page}" draggable="false" onclick={(event) => follow(event, topic)} onauxclick={(event) => event.preventDefault()}>{@render all(tokens)}</a>
  {:else}
    {@render all(tokens)}{href.endsWith(text) ? '' : ` (${href})`}
  {/if}
{/snippet}

{#snippet table({ header, rows }: Tokens.Table)}
  <div class="scroller" {@attach scrollsByKeys}>
    <table>
      <thead>
        <tr>
          {#each header as { text, tokens, align }, at (at)}
            <svelte:element this={text ? 'th' : 'td'} style:text-align={align}>
              {@render all(tokens)}
            </svelte:element>
          {/each}
        </tr>
      </thead>
      <tbody>
        {#each rows as cells, row (row)}
          <tr>
            {#each cells as { tokens, align }, at (at)}<td style:text-align={align}>
                {@render all(tokens)}
              </td>{/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
{/snippet}

{#snippet all(tokens: Token[])}
  {#each tokens as MarkedToken[] as token (token)}
    {#if token.type === 'link'}
      {@render link(token)}
    {:else if token.type === 'table'}
      {@render table(token)}
    {:else if token.type === 'image' && imageAt(token.href)}
      <img class="outlined" src={imageAt(token.href)} alt={plainText(token.tokens)} draggable="false" />
    {:else if token.type === 'list'}
      <svelte:element this={token.ordered ? 'ol' : 'ul'} start={token.start || undefined}>
        {#each token.items as item (item)}<li>{@render all(item.tokens)}</li>{/each}
      </svelte:element>
    {:else if token.type === 'code'}
      <pre class="scroller" {@attach scrollsByKeys}><Matches text={token.text} {query} /></pre>
    {:else if token.type === 'codespan'}
      <code class={{ flag: token.text.startsWith('--') }}><Matches text={token.text} {query} /></code>
    {:else if token.type === 'br' || token.type === 'hr'}
      <svelte:element this={token.type} />
    {:else if 'tokens' in token && token.tokens}
      <svelte:element this={wrappers[token.type as keyof typeof wrappers] ?? 'span'}>
        {@render all(token.tokens)}
      </svelte:element>
    {:else if 'text' in token}
      <Matches text={token.text} {query} />
    {/if}
  {/each}
{/snippet}

<article aria-label={page.title}>
  {#each page.sections as { anchor, depth, heading, body } (heading)}
    <svelte:element this={`h${Math.min(depth + 1, 6)}`} data-anchor={anchor} tabindex="-1">
      {@render all(heading)}
    </svelte:element>
    {@render all(body)}
  {/each}
</article>

<style>
  article {
    max-width: 820px;
    /* So that the last heading can stand at the top too. */
    padding-bottom: 70vh;
    font-size: 14px;
    line-height: 1.55;
  }

  [data-anchor] {
    margin: 26px 0 8px;
    outline: 0;
    font-size: 14px;
    font-weight: 600;
    scroll-margin-top: 20px;
  }

  h2[data-anchor] {
    margin-top: 0;
    font-size: 24px;
  }

  h3[data-anchor] {
    font-size: 18px;
  }

  p,
  ul,
  ol,
  .scroller {
    margin: 0 0 12px;
  }

  li + li {
    margin-top: 4px;
  }

  a {
    color: var(--accent);
  }

  code,
  pre {
    border-radius: 4px;
    background: var(--rail);
    font: 12.5px/1.5 monospace;
  }

  code {
    padding: 1px 4px;
  }

  .flag {
    white-space: nowrap;
  }

  pre {
    padding: 10px 12px;
  }

  td {
    font-size: 13px;
    vertical-align: baseline;
  }

  /* Its size is known before it loads, so that it moves no heading out of view. */
  img {
    width: 100%;
    aspect-ratio: 1320 / 860;
    object-fit: contain;
  }
</style>
