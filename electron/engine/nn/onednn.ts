import * as tf from '@tensorflow/tfjs';

/** The part of tfjs-node's backend through which any TensorFlow operation can be called. */
interface NativeBackend {
  binding: Record<'TF_ATTR_TYPE' | 'TF_ATTR_BOOL' | 'TF_ATTR_STRING' | 'TF_FLOAT', number>;
  executeSingleOutput(
    name: string,
    attributes: { name: string; type: number; value: unknown }[],
    inputs: tf.TensorInfo[],
  ): tf.TensorInfo;
}

const BACKEND = 'tensorflow';

/**
 * Sends plain matrix products to oneDNN, which is about twice as fast as TensorFlow's default routine.
 * TensorFlow makes that swap itself only inside graphs. Builds without oneDNN keep the default.
 */
export function preferOneDnn(): void {
  const standard = tf.getKernel(tf.BatchMatMul, BACKEND);
  const native = tf.findBackend(BACKEND) as unknown as NativeBackend;
  const { TF_ATTR_TYPE, TF_ATTR_BOOL, TF_ATTR_STRING, TF_FLOAT } = native.binding;

  const kernelFunc: tf.KernelFunc = (call) => {
    const { a, b } = call.inputs as Record<'a' | 'b', tf.TensorInfo>;
    if (a.shape.length !== 2 || b.shape.length !== 2 || a.dtype !== 'float32')
      return standard.kernelFunc(call);
    const attributes = [
      { name: 'T', type: TF_ATTR_TYPE, value: TF_FLOAT },
      { name: 'transpose_a', type: TF_ATTR_BOOL, value: call.attrs?.transposeA },
      { name: 'transpose_b', type: TF_ATTR_BOOL, value: call.attrs?.transposeB },
      { name: '_kernel', type: TF_ATTR_STRING, value: 'MklNameChangeOp' },
    ];
    return native.executeSingleOutput('_MklMatMul', attributes, [a, b]);
  };

  const install = (config: tf.KernelConfig): void => {
    tf.unregisterKernel(tf.BatchMatMul, BACKEND);
    tf.registerKernel(config);
  };
  install({ ...standard, kernelFunc });
  try {
    tf.tidy(() => void tf.matMul(tf.ones([2, 2]), tf.ones([2, 2])));
  } catch {
    install(standard);
  }
}
