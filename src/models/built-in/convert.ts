/** Turns SmolLM2's bfloat16 safetensors into a Q8_0 GGUF file. Its inputs are checksummed, so their shapes are trusted. */
import { open, readFile, writeFile, type FileHandle } from 'node:fs/promises';
import { join } from 'node:path';
import { ggufHeader, paddingAfter, type TensorInfo, type Value } from './gguf.ts';
import { BLOCK_BYTES, BLOCK_WEIGHTS, quantise, widen } from './quantise.ts';

interface Config {
  hidden_size: number;
  intermediate_size: number;
  max_position_embeddings: number;
  num_attention_heads: number;
  num_hidden_layers: number;
  num_key_value_heads: number;
  rms_norm_eps: number;
  rope_theta: number;
  bos_token_id: number;
  eos_token_id: number;
}

interface Tokeniser {
  added_tokens: { id: number }[];
  model: { vocab: Record<string, number>; merges: string[] };
}

interface Tensor extends TensorInfo {
  /** Where its weights begin in the safetensors file. */
  position: number;
}

const GGUF_NAMES: Record<string, string> = {
  embed_tokens: 'token_embd',
  norm: 'output_norm',
  input_layernorm: 'attn_norm',
  post_attention_layernorm: 'ffn_norm',
  q_proj: 'attn_q',
  k_proj: 'attn_k',
  v_proj: 'attn_v',
  o_proj: 'attn_output',
  gate_proj: 'ffn_gate',
  up_proj: 'ffn_up',
  down_proj: 'ffn_down',
};
const MOSTLY_Q8_0 = 7;
const NORMAL_TOKEN = 1;
const CONTROL_TOKEN = 3;
/** A whole number of attention heads, and a few milliseconds of work between turns of the event loop. */
const ROWS_AT_ONCE = 256;

async function readJson<T>(folder: string, name: string): Promise<T> {
  return JSON.parse(await readFile(join(folder, name), 'utf8')) as T;
}

async function readMetadata(folder: string, config: Config): Promise<Record<string, Value>> {
  const { model, added_tokens: added } = await readJson<Tokeniser>(folder, 'tokenizer.json');
  const { chat_template: template } = await readJson<{ chat_template: string }>(folder, 'tokenizer_config.json');
  const tokens: string[] = [];
  for (const [token, id] of Object.entries(model.vocab)) tokens[id] = token;
  const types = new Int32Array(tokens.length).fill(NORMAL_TOKEN);
  for (const { id } of added) types[id] = CONTROL_TOKEN;
  return {
    'general.architecture': 'llama',
    'general.name': 'SmolLM2 Instruct',
    'general.file_type': { uint: MOSTLY_Q8_0 },
    'general.quantization_version': { uint: 2 },
    'llama.block_count': { uint: config.num_hidden_layers },
    'llama.context_length': { uint: config.max_position_embeddings },
    'llama.embedding_length': { uint: config.hidden_size },
    'llama.feed_forward_length': { uint: config.intermediate_size },
    'llama.attention.head_count': { uint: config.num_attention_heads },
    'llama.attention.head_count_kv': { uint: config.num_key_value_heads },
    'llama.attention.layer_norm_rms_epsilon': { float: config.rms_norm_eps },
    'llama.rope.freq_base': { float: config.rope_theta },
    'llama.rope.dimension_count': { uint: config.hidden_size / config.num_attention_heads },
    'llama.vocab_size': { uint: tokens.length },
    'tokenizer.ggml.model': 'gpt2',
    'tokenizer.ggml.pre': 'smollm',
    'tokenizer.ggml.tokens': tokens,
    'tokenizer.ggml.token_type': types,
    'tokenizer.ggml.merges': model.merges,
    'tokenizer.ggml.bos_token_id': { uint: config.bos_token_id },
    'tokenizer.ggml.eos_token_id': { uint: config.eos_token_id },
    'tokenizer.ggml.add_bos_token': false,
    'tokenizer.chat_template': template,
  };
}

async function readBytes(source: FileHandle, position: number, length: number): Promise<Buffer> {
  return (await source.read(Buffer.alloc(length), 0, length, position)).buffer;
}

async function listTensors(source: FileHandle): Promise<Tensor[]> {
  const headerBytes = Number((await readBytes(source, 0, 8)).readBigUInt64LE());
  const header = JSON.parse((await readBytes(source, 8, headerBytes)).toString()) as Record<
    string,
    { shape: number[]; data_offsets: [number, number] }
  >;
  delete header.__metadata__;
  return Object.entries(header).map(
    ([
      key,
      {
        shape,
        data_offsets: [start, end],
      },
    ]) => {
      const layer = /\.layers\.(\d+)\./.exec(key)?.[1];
      const name = `${layer ? `blk.${layer}.` : ''}${GGUF_NAMES[key.split('.').at(-2)!]}.weight`;
      const weights = (end - start) / 2;
      const position = 8 + headerBytes + start;
      return shape.length === 1
        ? { name, shape, position, type: 'F32', bytes: weights * 4 }
        : { name, shape, position, type: 'Q8_0', bytes: (weights / BLOCK_WEIGHTS) * BLOCK_BYTES };
    },
  );
}

/** Transformers rotates a head's first half against its second, and llama.cpp rotates neighbouring rows. */
function interleave(weights: Float32Array, columns: number, headRows: number): Float32Array {
  const result = new Float32Array(weights.length);
  for (let row = 0; row < weights.length / columns; row++) {
    const within = row % headRows;
    const from = row - within + (within >> 1) + ((within % 2) * headRows) / 2;
    result.set(weights.subarray(from * columns, (from + 1) * columns), row * columns);
  }
  return result;
}

async function* tensorData(source: FileHandle, tensor: Tensor, headRows: number): AsyncIterable<Uint8Array> {
  const columns = tensor.shape.at(-1)!;
  const rows = tensor.shape.at(-2) ?? 1;
  for (let row = 0; row < rows; row += ROWS_AT_ONCE) {
    const bytes = await readBytes(
      source,
      tensor.position + row * columns * 2,
      Math.min(ROWS_AT_ONCE, rows - row) * columns * 2,
    );
    const weights = widen(new Uint16Array(bytes.buffer));
    const ordered = /attn_[qk]\./.test(tensor.name) ? interleave(weights, columns, headRows) : weights;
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
  const config = await readJson<Config>(folder, 'config.json');
  const source = await open(join(folder, 'model.safetensors'));
  async function* contents(): AsyncIterable<Uint8Array> {
    const tensors = await listTensors(source);
    const total = tensors.reduce((sum, tensor) => sum + tensor.bytes, 0);
    yield ggufHeader(await readMetadata(folder, config), tensors);
    let written = 0;
    for (const tensor of tensors) {
      for await (const chunk of tensorData(source, tensor, config.hidden_size / config.num_attention_heads)) {
        yield chunk;
        onProgress(Math.min(1, (written += chunk.length) / total));
      }
    }
  }
  await writeFile(output, contents(), { signal }).finally(() => source.close());
}
