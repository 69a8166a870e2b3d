// Matrix products, in one shader for all shapes. The backend compiles a new one for each way in which a shape
// can miss its tiles, which would stall batch after batch, and splits long sums with atomics, whose order varies.
import * as tf from '@tensorflow/tfjs';
import type { GpuBackend } from './backend.ts';
import { shortSum } from './reduction.ts';
import { shader } from './shader.ts';

/** A workgroup is this many threads each way, and each thread finds 4 × 4 results. */
const SIDE = 16;
const TILE = 4 * SIDE;
/** With fewer workgroups than this, long sums are cut into slices so as to occupy the GPU. */
const BUSY_WORKGROUPS = 256;
const SHORTEST_SLICE = 128;
const MOST_SLICES = 32;

/** Four neighbouring lines (rows of the left, columns of the right) at one place in their sums. */
const loader = (side: 'left' | 'right', lines: 'rows' | 'columns'): string => /* wgsl */ `
  // One spare in each row spreads a column over the memory's banks.
  var<workgroup> ${side}Tile: array<array<vec4f, ${SIDE + 1}>, ${SIDE}>;

  fn ${side}Load(matrix: u32, firstLine: u32, firstTerm: u32, thread: vec2u) {
    // Neighbouring threads read neighbouring numbers, whichever way the matrix lies.
    let own = select(thread.yx, thread, given.${side}TermStride == 1);
    let term = firstTerm + own.x;
    var values = vec4f();
    if (term < given.terms) {
      let lines = min(firstLine + 4 * own.y + vec4u(0, 1, 2, 3), vec4u(given.${lines} - 1));
      let at = matrix * given.${side}Size + term * given.${side}TermStride + lines * given.${side}LineStride;
      values = vec4f(${side}[at.x], ${side}[at.y], ${side}[at.z], ${side}[at.w]);
    }
    ${side}Tile[own.x][own.y] = values;
  }`;

const multiply = shader({
  name: 'product',
  numbers: {
    matrices: 'u32',
    rows: 'u32',
    columns: 'u32',
    terms: 'u32',
    sliceTerms: 'u32',
    leftSize: 'u32',
    leftLineStride: 'u32',
    leftTermStride: 'u32',
    rightSize: 'u32',
    rightLineStride: 'u32',
    rightTermStride: 'u32',
  },
  reads: { left: 'f32', right: 'f32' },
  writes: { results: 'f32' },
  code: /* wgsl */ `${loader('left', 'rows')} ${loader('right', 'columns')}
    fn put(layer: u32, row: u32, column: u32, sums: vec4f) {
      if (row >= given.rows) { return; }
      let at = (layer * given.rows + row) * given.columns + column;
      if (column < given.columns) { results[at] = sums.x; }
      if (column + 1 < given.columns) { results[at + 1] = sums.y; }
      if (column + 2 < given.columns) { results[at + 2] = sums.z; }
      if (column + 3 < given.columns) { results[at + 3] = sums.w; }
    }

    @compute @workgroup_size(${SIDE}, ${SIDE})
    fn main(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_id) thread: vec3u) {
      let matrix = workgroup.z % given.matrices;
      let start = workgroup.z / given.matrices * given.sliceTerms;
      let end = min(start + given.sliceTerms, given.terms);
      let row = workgroup.y * ${TILE} + 4 * thread.y;
      let column = workgroup.x * ${TILE} + 4 * thread.x;
      var sums = mat4x4f();
      for (var first = start; first < end; first += ${SIDE}) {
        leftLoad(matrix, workgroup.y * ${TILE}, first, thread.xy);
        rightLoad(matrix, workgroup.x * ${TILE}, first, thread.xy);
        workgroupBarrier();
        if (row < given.rows && column < given.columns) {
          for (var term = 0; term < ${SIDE}; term++) {
            let a = leftTile[term][thread.y];
            let b = rightTile[term][thread.x];
            sums += mat4x4f(a.x * b, a.y * b, a.z * b, a.w * b);
          }
        }
        workgroupBarrier();
      }
      put(workgroup.z, row, column, sums[0]);
      put(workgroup.z, row + 1, column, sums[1]);
      put(workgroup.z, row + 2, column, sums[2]);
      put(workgroup.z, row + 3, column, sums[3]);
    }`,
});

/** Of two matrices, or of two equally deep stacks of them. */
export function product(
  backend: GpuBackend,
  left: tf.TensorInfo,
  right: tf.TensorInfo,
  { transposeA, transposeB }: tf.BatchMatMulAttrs,
): tf.TensorInfo {
  const stack = left.shape.slice(0, -2);
  const [rows, terms] = transposeA ? left.shape.slice(-2).reverse() : left.shape.slice(-2);
  const columns = right.shape.at(transposeB ? -2 : -1)!;
  tf.util.assertShapesMatch(right.shape, [...stack, ...(transposeB ? [columns, terms] : [terms, columns])]);

  const matrices = tf.util.sizeFromShape(stack);
  const across = Math.ceil(columns / TILE);
  const down = Math.ceil(rows / TILE);
  const wanted = Math.min(BUSY_WORKGROUPS / (across * down * matrices), terms / SHORTEST_SLICE, MOST_SLICES);
  const slices = Math.max(1, Math.floor(wanted));
  const shape = [...stack, rows, columns];
  const results = backend.makeTensorInfo(slices > 1 ? [slices, ...shape] : shape, 'float32');
  const given = {
    matrices,
    rows,
    columns,
    terms,
    sliceTerms: SIDE * Math.ceil(terms / slices / SIDE),
    leftSize: rows * terms,
    leftLineStride: transposeA ? 1 : terms,
    leftTermStride: transposeA ? rows : 1,
    rightSize: terms * columns,
    rightLineStride: transposeB ? terms : 1,
    rightTermStride: transposeB ? 1 : columns,
  };
  multiply({ left, right, results }, [{ workgroups: [across, down, slices * matrices], given }]);
  if (slices === 1) return results;
  const sum = shortSum(backend, results, 0);
  backend.disposeData(results.dataId);
  return sum;
}
