// Moves numbers between tensors and the kernels' memory.
import * as tf from '@tensorflow/tfjs';

/** The part of tfjs-node's backend that tells a tensor still in JavaScript's array from one in TensorFlow's memory. */
interface NativeBackend {
  tensorMap?: { get(id: object): { values: unknown } };
}

/** A Buffer copies shared memory at full speed, where a typed array's `set` goes word by word. */
export const bytesOf = (values: Float32Array): Buffer =>
  Buffer.from(values.buffer, values.byteOffset, values.byteLength);

/**
 * Gives `use` a tensor's bytes, which it must not keep. A copy made for this is freed at once: left to the garbage
 * collector, a batch's copies cause a full collection, on a core that the kernels need.
 */
export function withBytes(tensor: tf.Tensor, use: (bytes: Buffer) => void): void {
  const isCopy = (tf.backend() as NativeBackend).tensorMap?.get(tensor.dataId).values === null;
  const values = tensor.dataSync<'float32'>();
  use(bytesOf(values));
  if (isCopy) (values.buffer as ArrayBuffer).transfer(0);
}
