import type { Random } from '../common/random.ts';

/** Glorot's uniform values, for `length` weights of a matrix with these sides. */
export function glorot(length: number, inputs: number, outputs: number, random: Random): Float32Array {
  return random.uniformArray(length, Math.sqrt(6 / (inputs + outputs)));
}

/** A random matrix whose rows are orthonormal, by Gram and Schmidt. It has no more rows than columns. */
export function orthonormalRows(rows: number, columns: number, random: Random): Float32Array {
  const matrix = random.normalArray(rows * columns, 1);
  const dot = (a: number, b: number): number => {
    let sum = 0;
    for (let at = 0; at < columns; at++) sum += matrix[a + at] * matrix[b + at];
    return sum;
  };
  for (let row = 0; row < matrix.length; row += columns) {
    for (let earlier = 0; earlier < row; earlier += columns) {
      const overlap = dot(row, earlier);
      for (let at = 0; at < columns; at++) matrix[row + at] -= overlap * matrix[earlier + at];
    }
    const length = Math.sqrt(dot(row, row));
    for (let at = 0; at < columns; at++) matrix[row + at] /= length;
  }
  return matrix;
}
