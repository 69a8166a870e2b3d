// Dawn is WebGPU over Vulkan, Direct3D 12 and Metal.

export interface AdapterFacts {
  name: string;
  /** It is the processor imitating a GPU, which is far slower than using the processor. */
  isSoftware: boolean;
}

type AdapterInfo = Record<'vendor' | 'architecture' | 'device' | 'description', string> & {
  isFallbackAdapter?: boolean;
};

/** Windows calls WARP the "Microsoft Basic Render Driver". */
const SOFTWARE = /swiftshader|llvmpipe|lavapipe|softpipe|\bwarp\b|basic.render|\bsoftware\b/i;

export function factsOf(info: AdapterInfo): AdapterFacts {
  const { vendor, architecture, device, description } = info;
  // Dawn spells the device as "nvidia-rtx-a4000", and describes only the driver.
  const model = (device || `${vendor} ${architecture}`).replaceAll('-', ' ').trim();
  return {
    name: description ? `${model} (${description})` : model,
    isSoftware:
      info.isFallbackAdapter === true || SOFTWARE.test([vendor, architecture, device, description].join(' ')),
  };
}

/**
 * Dawn clears a workgroup's shared memory so that one web page cannot see another's. Our shaders write it before
 * they read it, and on SwiftShader the clearing costs ten times as much as all the rest.
 */
const NO_CLEARING = 'disable_workgroup_init';

/** Held for the life of the process: Dawn ends when this is collected. */
let dawn: GPU | undefined;

/** An adapter serves for one device only. */
export async function requestAdapter(): Promise<GPUAdapter | null> {
  if (!dawn) {
    const { create, globals } = await import('webgpu');
    dawn = create([`enable-dawn-features=${NO_CLEARING}`]);
    // TensorFlow.js looks for WebGPU where a browser has it.
    Object.assign(globalThis, globals);
    Object.assign(navigator, { gpu: dawn });
  }
  return dawn.requestAdapter({ powerPreference: 'high-performance' });
}
