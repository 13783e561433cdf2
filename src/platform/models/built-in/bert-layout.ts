/** How a model of the BERT family is laid out in a GGUF file. */
import { CONTROL_TOKEN, NORMAL_TOKEN, type Layout, type ReadJson, type Value } from './gguf.ts';

interface Config {
  hidden_size: number;
  intermediate_size: number;
  layer_norm_eps: number;
  max_position_embeddings: number;
  num_attention_heads: number;
  num_hidden_layers: number;
  type_vocab_size: number;
  vocab_size: number;
}

interface Tokeniser {
  added_tokens: { id: number }[];
  normalizer: { precompiled_charsmap?: string };
  model: { vocab: Record<string, number> | [piece: string, score: number][] };
}

interface BytePairs extends Pick<Tokeniser, 'added_tokens'> {
  model: { vocab: Record<string, number>; merges: string[] };
}

const GGUF_NAMES: Record<string, string> = {
  'embeddings.word_embeddings': 'token_embd',
  'embeddings.position_embeddings': 'position_embd',
  'embeddings.token_type_embeddings': 'token_types',
  'embeddings.LayerNorm': 'token_embd_norm',
  'attention.self.query': 'attn_q',
  'attention.self.key': 'attn_k',
  'attention.self.value': 'attn_v',
  'attention.output.dense': 'attn_output',
  'attention.output.LayerNorm': 'attn_output_norm',
  'intermediate.dense': 'ffn_up',
  'output.dense': 'ffn_down',
  'output.LayerNorm': 'layer_output_norm',
};
const POOLING = { mean: 1, firstToken: 2 };
/** RoBERTa counts positions from here, and llama.cpp from zero. */
const FIRST_POSITION = 2;
const UNUSED_TOKEN = 5;

function specialTokens(tokens: string[], [first, last, unknown]: [string, string, string]): Record<string, Value> {
  const id = (token: string): Value => ({ uint: tokens.indexOf(token) });
  return {
    'tokenizer.ggml.bos_token_id': id(first),
    'tokenizer.ggml.eos_token_id': id(last),
    // The misspelling is the format's.
    'tokenizer.ggml.seperator_token_id': id(last),
    'tokenizer.ggml.unknown_token_id': id(unknown),
    'tokenizer.ggml.add_bos_token': true,
    'tokenizer.ggml.add_eos_token': true,
  };
}

/** BERT marks the pieces that continue a word, and llama.cpp those that begin one. */
function wordPieces(vocabulary: Record<string, number>): Record<string, Value> {
  const tokens: string[] = [];
  for (const [token, id] of Object.entries(vocabulary)) {
    tokens[id] = /^\[\w+]$/.test(token) ? token : token.startsWith('##') ? token.slice(2) : `▁${token}`;
  }
  return {
    'tokenizer.ggml.model': 'bert',
    'tokenizer.ggml.tokens': tokens,
    ...specialTokens(tokens, ['[CLS]', '[SEP]', '[UNK]']),
  };
}

/** The table of weights has a few more rows than there are pieces. */
function sentencePieces(pieces: [string, number][], rows: number, charsmap: string): Record<string, Value> {
  const tokens = Array.from({ length: rows }, (_, id) => pieces[id]?.[0] ?? `[unused${id}]`);
  return {
    'tokenizer.ggml.model': 't5',
    'tokenizer.ggml.tokens': tokens,
    'tokenizer.ggml.scores': Float32Array.from(tokens, (_, id) => pieces[id]?.[1] ?? 0),
    'tokenizer.ggml.precompiled_charsmap': Uint8Array.from(Buffer.from(charsmap, 'base64')),
    'tokenizer.ggml.add_space_prefix': true,
    'tokenizer.ggml.remove_extra_whitespaces': true,
    ...specialTokens(tokens, ['<s>', '</s>', '<unk>']),
  };
}

function shapeOf(config: Config, added: Tokeniser['added_tokens'], pieces: number): Record<string, Value> {
  const types = new Int32Array(config.vocab_size).fill(NORMAL_TOKEN).fill(UNUSED_TOKEN, pieces);
  for (const { id } of added) types[id] = CONTROL_TOKEN;
  return {
    'general.architecture': 'bert',
    'bert.block_count': { uint: config.num_hidden_layers },
    'bert.context_length': { uint: config.max_position_embeddings },
    'bert.embedding_length': { uint: config.hidden_size },
    'bert.feed_forward_length': { uint: config.intermediate_size },
    'bert.attention.head_count': { uint: config.num_attention_heads },
    'bert.attention.layer_norm_epsilon': { float: config.layer_norm_eps },
    'bert.attention.causal': false,
    'tokenizer.ggml.token_type_count': { uint: config.type_vocab_size },
    'tokenizer.ggml.token_type': types,
  };
}

/** A sentence encoder, whose output is the mean of its tokens'. */
export async function bertLayout(readJson: ReadJson): Promise<Layout> {
  const config = await readJson<Config>('config.json');
  const { model, normalizer, added_tokens: added } = await readJson<Tokeniser>('tokenizer.json');
  return {
    metadata: {
      ...shapeOf(config, added, Object.keys(model.vocab).length),
      'bert.pooling_type': { uint: POOLING.mean },
      ...(Array.isArray(model.vocab)
        ? sentencePieces(model.vocab, config.vocab_size, normalizer.precompiled_charsmap!)
        : wordPieces(model.vocab)),
    },
    nameOf: (part) => GGUF_NAMES[part],
  };
}

/** A model that judges a pair of texts. llama.cpp gives its first token's output, and Thistle applies the last layers. */
export async function robertaLayout(readJson: ReadJson): Promise<Layout> {
  const config = await readJson<Config>('config.json');
  const { model, added_tokens: added } = await readJson<BytePairs>('tokenizer.json');
  const tokens: string[] = [];
  for (const [token, id] of Object.entries(model.vocab)) tokens[id] = token;
  return {
    metadata: {
      ...shapeOf(config, added, tokens.length),
      'bert.context_length': { uint: config.max_position_embeddings - FIRST_POSITION },
      'bert.pooling_type': { uint: POOLING.firstToken },
      'tokenizer.ggml.model': 'gpt2',
      'tokenizer.ggml.pre': 'gpt-2',
      'tokenizer.ggml.tokens': tokens,
      'tokenizer.ggml.merges': model.merges,
      ...specialTokens(tokens, ['<s>', '</s>', '<unk>']),
    },
    nameOf: (part) => GGUF_NAMES[part.replace('roberta.', '')],
    skippedRows: { 'position_embd.weight': FIRST_POSITION },
    head: { 'classifier.dense': 'hidden', 'classifier.out_proj': 'output' },
  };
}
