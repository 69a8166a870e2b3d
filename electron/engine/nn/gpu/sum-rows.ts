import * as tf from '@tensorflow/tfjs';
import { eachIndex, integers, unfilled } from './shader.ts';

/** One thread adds up a run, so a longer one is first summed in pieces. */
const LONGEST_RUN = 128;

const addRuns = eachIndex({
  name: 'sum of rows',
  numbers: { width: 'u32' },
  reads: { rows: 'f32', order: 'i32', edges: 'i32' },
  writes: { sums: 'f32' },
  code: /* wgsl */ `
    fn each(index: u32) {
      let run = index / given.width;
      var sum = 0.0;
      for (var at = edges[run]; at < edges[run + 1]; at++) {
        sum += rows[u32(order[at]) * given.width + index % given.width];
      }
      sums[index] = sum;
    }`,
});

/** Run r is made of the rows that `order` lists from `edges[r]` up to `edges[r + 1]`. */
function sumRuns(rows: tf.Tensor2D, order: Int32Array, edges: number[]): tf.Tensor2D {
  if (edges.some((edge, run) => edges[run + 1] - edge > LONGEST_RUN)) {
    const pieces = [0];
    const firstPieces = edges.map((edge) => {
      while (pieces.at(-1)! < edge) pieces.push(Math.min(edge, pieces.at(-1)! + LONGEST_RUN));
      return pieces.length - 1;
    });
    return sumRuns(sumRuns(rows, order, pieces), Int32Array.from(pieces.keys()), firstPieces);
  }
  const width = rows.shape[1];
  const sums = unfilled<tf.Rank.R2>([edges.length - 1, width]);
  addRuns(sums.size, { rows, order: integers(order), edges: integers(edges), sums }, { width });
  return sums;
}

/** The rows are sorted by group here, so that no two threads add to one sum and the result never varies. */
export function sumRows(rows: tf.Tensor2D, groups: Int32Array, groupCount: number): tf.Tensor2D {
  const edges = new Array<number>(groupCount + 1).fill(0);
  for (const group of groups) if (group >= 0) edges[group + 1]++;
  for (let group = 0; group < groupCount; group++) edges[group + 1] += edges[group];
  const order = new Int32Array(edges[groupCount]);
  const next = [...edges];
  groups.forEach((group, row) => {
    if (group >= 0) order[next[group]++] = row;
  });
  return tf.tidy(() => sumRuns(rows, order, edges));
}
