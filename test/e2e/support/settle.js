/** Runs in the page. */
async function untilStill() {
  // Longer than the pause after typing that lists wait for.
  const STILL_MS = 150;
  // A running job changes the page for as long as it runs.
  const MOST_ROUNDS = 10;
  let hasChanged = true;
  const changes = new MutationObserver(() => (hasChanged = true));
  changes.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  for (let round = 0; hasChanged && round < MOST_ROUNDS; round++) {
    hasChanged = false;
    await new Promise((resolve) => setTimeout(resolve, STILL_MS));
    // The engine answers in order, so earlier calls have then been answered.
    await window.chartmark.call('preferences.get', {});
    // A virtual list measures itself in one frame, and draws its rows in the next.
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
  }
  changes.disconnect();
}

/**
 * Waits until what the page has asked for is drawn. It does not wait for jobs, or for answers that the engine hands to
 * another process, such as previews and comparisons: wait for those by what they show.
 */
export function settle(page) {
  return page.evaluate(untilStill);
}
