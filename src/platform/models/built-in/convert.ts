/** Turns safetensors into a Q8_0 GGUF file. The inputs have passed their checksums, so their JSON is not validated. */
import { open, readFile, writeFile, type FileHandle } from 'node:fs/promises';
import { join } from 'node:path';
import { bertLayout, robertaLayout } from './bert-layout.ts';
import { ggufHeader, paddingAfter, type Layout, type ReadJson, type TensorInfo, type Value } from './gguf.ts';
import { llamaLayout } from './llama-layout.ts';
import { BLOCK_BYTES, BLOCK_WEIGHTS, quantise, widen } from './quantise.ts';

interface Stored {
  dtype: 'BF16' | 'F32';
  shape: number[];
  data_offsets: [number, number];
}

interface Tensor extends TensorInfo {
  /** Where its weights begin in the safetensors file. */
  position: number;
  storedAs: Stored['dtype'];
}

const LAYOUTS = { bert: bertLayout, roberta: robertaLayout, llama: llamaLayout };
const QUANTISED = { 'general.file_type': { uint: 7 }, 'general.quantization_version': { uint: 2 } };
/** llama.cpp adds these to its input as they are. */
const KEPT_WHOLE = /^(position_embd|token_types)\./;
/** A whole number of attention heads, and a few milliseconds of work between turns of the event loop. */
const ROWS_AT_ONCE = 256;

async function readBytes(source: FileHandle, position: number, length: number): Promise<Buffer> {
  return (await source.read(Buffer.alloc(length), 0, length, position)).buffer;
}

/** With each tensor's offsets counted from the start of the file. */
async function readStored(source: FileHandle): Promise<Map<string, Stored>> {
  const headerBytes = Number((await readBytes(source, 0, 8)).readBigUInt64LE());
  const header = JSON.parse((await readBytes(source, 8, headerBytes)).toString()) as Record<string, Stored>;
  delete header['__metadata__'];
  for (const stored of Object.values(header)) {
    const [from, to] = stored.data_offsets;
    stored.data_offsets = [8 + headerBytes + from, 8 + headerBytes + to];
  }
  return new Map(Object.entries(header));
}

async function headOf(source: FileHandle, stored: Map<string, Stored>, layout: Layout): Promise<Record<string, Value>> {
  const head: Record<string, Value> = {};
  for (const [part, name] of Object.entries(layout.head ?? {})) {
    for (const kind of stored.has(`${part}.weight`) ? ['weight', 'bias'] : []) {
      const [from, to] = stored.get(`${part}.${kind}`)!.data_offsets;
      head[`head.${name}.${kind}`] = new Float32Array((await readBytes(source, from, to - from)).buffer);
    }
  }
  return head;
}

function listTensors(stored: Map<string, Stored>, layout: Layout): Tensor[] {
  return [...stored].flatMap(([key, { dtype, shape: whole, data_offsets: offsets }]): Tensor | [] => {
    const [, layer, part = '', kind] = /^(?:.*\.layers?\.(\d+)\.)?(.*)\.(weight|bias)$/.exec(key) ?? [];
    const renamed = layout.nameOf(part);
    if (!renamed) return [];
    const name = `${layer ? `blk.${layer}.` : ''}${renamed}.${kind}`;
    const skipped = layout.skippedRows?.[name] ?? 0;
    const shape = whole.with(0, whole[0]! - skipped);
    const position = offsets[0] + (skipped * (offsets[1] - offsets[0])) / whole[0]!;
    const weights = shape.reduce((product, size) => product * size);
    const place = { name, shape, position, storedAs: dtype };
    return shape.length === 1 || KEPT_WHOLE.test(name)
      ? { ...place, type: 'F32', bytes: weights * 4 }
      : { ...place, type: 'Q8_0', bytes: (weights / BLOCK_WEIGHTS) * BLOCK_BYTES };
  });
}

async function* tensorData(source: FileHandle, tensor: Tensor, layout: Layout): AsyncIterable<Uint8Array> {
  const columns = tensor.shape.at(-1)!;
  const rows = tensor.shape.at(-2) ?? 1;
  const isWide = tensor.storedAs === 'F32';
  const rowBytes = columns * (isWide ? 4 : 2);
  for (let row = 0; row < rows; row += ROWS_AT_ONCE) {
    const length = Math.min(ROWS_AT_ONCE, rows - row) * rowBytes;
    const { buffer } = await readBytes(source, tensor.position + row * rowBytes, length);
    const weights = isWide ? new Float32Array(buffer) : widen(new Uint16Array(buffer));
    const ordered = layout.reorder?.(tensor.name, weights, columns) ?? weights;
    yield new Uint8Array((tensor.type === 'F32' ? ordered : quantise(ordered)).buffer);
  }
  yield paddingAfter(tensor.bytes);
}

export async function convert(
  folder: string,
  output: string,
  signal: AbortSignal,
  onProgress: (done: number) => void,
): Promise<void> {
  const readJson: ReadJson = async (name) => JSON.parse(await readFile(join(folder, name), 'utf8'));
  const { model_type: architecture } = await readJson<{ model_type: keyof typeof LAYOUTS }>('config.json');
  const layout = await LAYOUTS[architecture](readJson);
  const source = await open(join(folder, 'model.safetensors'));
  async function* contents(): AsyncIterable<Uint8Array> {
    const stored = await readStored(source);
    const tensors = listTensors(stored, layout);
    const total = tensors.reduce((sum, tensor) => sum + tensor.bytes, 0);
    yield ggufHeader({ ...layout.metadata, ...QUANTISED, ...(await headOf(source, stored, layout)) }, tensors);
    let written = 0;
    for (const tensor of tensors) {
      for await (const chunk of tensorData(source, tensor, layout)) {
        yield chunk;
        onProgress(Math.min(1, (written += chunk.length) / total));
      }
    }
  }
  await writeFile(output, contents(), { signal }).finally(() => source.close());
}
