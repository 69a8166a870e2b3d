<!--
  Ignores the second click of a double click, and a held Enter. They would activate whatever the first press put
  in its place: Reopen after Mark finished, the next row's Remove, or the button of a dialog that nobody has read.
  A control that is meant to be pressed again and again says so with `data-repeats`.
-->
<script lang="ts">
  const CONTROLS = 'button, summary, [role=menuitem], label, input[type=checkbox]';

  function drop(event: Event): void {
    const control = (event.target as Element).closest(CONTROLS);
    if (!control || control.hasAttribute('data-repeats')) return;
    event.preventDefault();
    event.stopPropagation();
  }
</script>

<svelte:window
  onclickcapture={(event) => event.detail > 1 && drop(event)}
  onkeydowncapture={(event) => event.repeat && event.key === 'Enter' && drop(event)}
/>
