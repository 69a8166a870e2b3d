// Runs WGSL on tensors' buffers, in place or with several outputs, which the backend's own programs cannot.
// Sizes are passed as numbers and are never part of the code, so each shader is compiled once.
import * as tf from '@tensorflow/tfjs';
import type { GpuBackend } from './backend.ts';
import { GpuFault } from './fault.ts';

type Element = 'f32' | 'i32' | 'vec4f';

interface Shader<Given extends string, Read extends string, Written extends string> {
  name: string;
  /** The code finds them in `given`. */
  numbers: Record<Given, 'u32' | 'f32'>;
  /** At most eight buffers in all, which is what every GPU allows. */
  reads: Record<Read, Element>;
  writes: Record<Written, Element>;
  code: string;
}

/** The code must not read a buffer that is null. */
type Buffers<Read extends string, Written extends string> = Record<Read, tf.TensorInfo | null> &
  Record<Written, tf.TensorInfo>;

export interface Dispatch<Given extends string> {
  workgroups: [x: number, y: number, z: number];
  given: Record<Given, number>;
}

interface Compiled {
  layout: GPUBindGroupLayout;
  pipeline: GPUComputePipeline;
  /** Bound in place of a buffer that is null. */
  placeholder: GPUBuffer;
}

/** Each dispatch's numbers start at a multiple of this, as WebGPU requires. */
const NUMBERS_BYTES = 256;
const MOST_WORKGROUPS = 65_535;
const THREADS = 128;

/** Some drivers' `tanh` and `exp` overflow, so both are given only arguments that make a difference. */
export const ACTIVATIONS = /* wgsl */ `
  fn squash(x: f32) -> f32 { return tanh(clamp(x, -10.0, 10.0)); }
  fn sigmoid(x: f32) -> f32 { return 1.0 / (1.0 + exp(-clamp(x, -40.0, 40.0))); }`;

const backendInUse = (): GpuBackend => tf.backend() as GpuBackend;

/** A tensor for a shader to fill. Until then it holds anything. */
export function unfilled<Rank extends tf.Rank>(shape: number[]): tf.Tensor<Rank> {
  return tf
    .engine()
    .makeTensorFromTensorInfo(backendInUse().makeTensorInfo(shape, 'float32')) as tf.Tensor<Rank>;
}

export function integers(values: Int32Array | number[]): tf.Tensor1D {
  return tf.tensor1d(Int32Array.from(values), 'int32');
}

/** Lays a count of workgroups over x and y, since either alone is limited. There may be a few to spare. */
export function spread(workgroups: number): [x: number, y: number] {
  const rows = Math.max(1, Math.ceil(workgroups / MOST_WORKGROUPS));
  return [Math.ceil(workgroups / rows), rows];
}

function compile(
  device: GPUDevice,
  { name, numbers, reads, writes, code }: Shader<string, string, string>,
): Compiled {
  const buffers = Object.entries({ ...reads, ...writes });
  const declarations = buffers.map(
    ([buffer, element], at) =>
      `@group(0) @binding(${at + 1}) var<storage, ${buffer in reads ? 'read' : 'read_write'}> ${buffer}: array<${element}>;`,
  );
  const fields = Object.entries(numbers).map(([number, type]) => `${number}: ${type}`);
  const source = `struct Given { ${fields.join(', ')} }
    @group(0) @binding(0) var<uniform> given: Given;
    ${declarations.join('\n')}
    ${code}`;
  const kinds: GPUBufferBindingLayout[] = [
    { type: 'uniform', hasDynamicOffset: true },
    ...buffers.map(([buffer]) => ({ type: buffer in reads ? 'read-only-storage' : 'storage' }) as const),
  ];
  const layout = device.createBindGroupLayout({
    entries: kinds.map((buffer, binding) => ({ binding, visibility: GPUShaderStage.COMPUTE, buffer })),
  });
  const pipeline = device.createComputePipeline({
    label: name,
    layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
    compute: { module: device.createShaderModule({ label: name, code: source }), entryPoint: 'main' },
  });
  return { layout, pipeline, placeholder: device.createBuffer({ size: 16, usage: GPUBufferUsage.STORAGE }) };
}

function packNumbers(types: Record<string, 'u32' | 'f32'>, dispatches: Dispatch<string>[]): ArrayBuffer {
  const view = new DataView(new ArrayBuffer(dispatches.length * NUMBERS_BYTES));
  Object.entries(types).forEach(([name, type], place) => {
    const setter = type === 'u32' ? 'setUint32' : 'setFloat32';
    dispatches.forEach(({ given }, at) => view[setter](at * NUMBERS_BYTES + 4 * place, given[name], true));
  });
  return view.buffer;
}

/** The code has a `main`. Dispatches run in turn over the same buffers, and each sees what the last wrote. */
export function shader<Given extends string, Read extends string, Written extends string>(
  definition: Shader<Given, Read, Written>,
): (buffers: Buffers<Read, Written>, dispatches: Dispatch<Given>[]) => void {
  const compiled = new WeakMap<GPUDevice, Compiled>();
  const names = Object.keys({ ...definition.reads, ...definition.writes }) as (Read | Written)[];
  return (buffers, all) => {
    const dispatches = all.filter(({ workgroups }) => !workgroups.includes(0));
    if (dispatches.length === 0) return;
    if (dispatches.some(({ workgroups }) => Math.max(...workgroups) > MOST_WORKGROUPS))
      throw new GpuFault('memory', `Too many workgroups for the ${definition.name}.`);
    const backend = backendInUse();
    const { layout, pipeline, placeholder } = compiled.getOrInsertComputed(backend.device, (device) =>
      compile(device, definition),
    );
    const resources = [
      { buffer: backend.uniformBuffer(packNumbers(definition.numbers, dispatches)), size: NUMBERS_BYTES },
      ...names.map((name) => ({ buffer: buffers[name] ? backend.bufferOf(buffers[name]) : placeholder })),
    ];
    const entries = resources.map((resource, binding) => ({ binding, resource }));
    const bindings = backend.device.createBindGroup({ layout, entries });
    backend.record(dispatches.length, (pass) => {
      pass.setPipeline(pipeline);
      dispatches.forEach(({ workgroups }, at) => {
        pass.setBindGroup(0, bindings, [at * NUMBERS_BYTES]);
        pass.dispatchWorkgroups(...workgroups);
      });
    });
  };
}

/** The code has a function `each(index: u32)`, which runs for every index below `count`. */
export function eachIndex<Given extends string, Read extends string, Written extends string>(
  definition: Shader<Given, Read, Written>,
): (count: number, buffers: Buffers<Read, Written>, given: Record<Given, number>) => void {
  const run = shader<Given | 'count', Read, Written>({
    ...definition,
    numbers: { ...definition.numbers, count: 'u32' },
    code: /* wgsl */ `${definition.code}
      @compute @workgroup_size(${THREADS})
      fn main(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) workgroups: vec3u) {
        let index = thread.y * workgroups.x * ${THREADS} + thread.x;
        if (index < given.count) { each(index); }
      }`,
  });
  return (count, buffers, given) =>
    run(buffers, [{ workgroups: [...spread(Math.ceil(count / THREADS)), 1], given: { ...given, count } }]);
}
