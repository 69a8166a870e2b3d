/** The first items of a stream. A fault after some is no reason to refuse those: it is met again when all are read. */
export async function sampleOf<Item>(
  items: AsyncIterable<Item>,
  isEnough: (sample: Item[]) => boolean,
): Promise<Item[]> {
  const sample: Item[] = [];
  try {
    for await (const item of items) {
      sample.push(item);
      if (isEnough(sample)) break;
    }
  } catch (error) {
    if (sample.length === 0) throw error;
  }
  return sample;
}
