// Steps over weights, in AssemblyScript. Pointers are byte addresses; `bytes` may be overrun to the next 16.

/** See `UpdateRule`. */
export function descend(
  bytes: usize,
  values: usize,
  means: usize,
  squares: usize,
  gradients: usize,
  scale: f32,
  meanDecay: f32,
  squareDecay: f32,
  squareShare: f32,
  meanRate: f32,
  gradientRate: f32,
  epsilon: f32,
): void {
  // Adding and taking away this number rounds to zero what would decay into slow subnormal numbers.
  const tiny = f32x4.splat(1e-25);
  for (let at: usize = 0; at < bytes; at += 16) {
    const gradient = f32x4.mul(v128.load(gradients + at), f32x4.splat(scale));
    const fresh = f32x4.relaxed_madd(gradient, f32x4.splat(1 - meanDecay), tiny);
    const mean = f32x4.sub(f32x4.relaxed_madd(v128.load(means + at), f32x4.splat(meanDecay), fresh), tiny);
    const square = f32x4.relaxed_madd(
      v128.load(squares + at),
      f32x4.splat(squareDecay),
      f32x4.mul(f32x4.mul(gradient, f32x4.splat(squareShare)), gradient),
    );
    const pull = f32x4.relaxed_madd(
      mean,
      f32x4.splat(meanRate),
      f32x4.mul(gradient, f32x4.splat(gradientRate)),
    );
    const step = f32x4.div(pull, f32x4.add(f32x4.sqrt(square), f32x4.splat(epsilon)));
    v128.store(means + at, mean);
    v128.store(squares + at, square);
    v128.store(values + at, f32x4.sub(v128.load(values + at), step));
  }
}
