// What a user sees and does on a scanned page. `scanned` is the page as it is stored.

const paperOf = (page) => page.getByRole('img', { name: /^The scan of page/ });

/** For each box of this kind that is in view, the words whose middles it holds. */
export async function boxedWords(page, scanned, kind) {
  const boxes = await paperOf(page).evaluate(
    (paper, [wanted, width]) => {
      const [sheet, frame] = [paper, paper.parentElement].map((own) => own.getBoundingClientRect());
      return [...paper.querySelectorAll(`[data-box=${wanted}]`)]
        .map((box) => box.getBoundingClientRect())
        .filter(
          (box) =>
            box.top >= frame.top &&
            box.bottom <= frame.bottom &&
            box.left >= frame.left &&
            box.right <= frame.right,
        )
        .map((box) =>
          [box.left - sheet.left, box.top - sheet.top, box.width, box.height].map(
            (own) => (own * width) / sheet.width,
          ),
        );
    },
    [kind, scanned.width],
  );
  const holds = (outer, inner) =>
    [0, 1].every(
      (axis) =>
        Math.abs(inner[axis] + inner[axis + 2] / 2 - outer[axis] - outer[axis + 2] / 2) < outer[axis + 2] / 2,
    );
  return boxes.map((box) =>
    scanned.words
      .filter((word) => holds(box, word.box))
      .map(({ start, end }) => scanned.text.slice(start, end))
      .join(' '),
  );
}

export async function clickWord(page, scanned, text) {
  const paper = paperOf(page);
  await paper.locator('canvas').waitFor();
  const [left, top, width, height] = scanned.words.find(
    ({ start, end }) => scanned.text.slice(start, end) === text,
  ).box;
  const scale = (await paper.boundingBox()).width / scanned.width;
  await paper.click({ position: { x: (left + width / 2) * scale, y: (top + height / 2) * scale } });
}
