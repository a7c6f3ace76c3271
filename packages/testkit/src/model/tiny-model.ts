import { writeFileSync } from "node:fs";

/** The layout is GGUF version 3: github.com/ggml-org/ggml/blob/master/docs/gguf.md. */
const VALUE_TYPES = { u32: 4, i32: 5, f32: 6, string: 8, array: 9 };
const TOKEN_TYPES = { normal: 1, unknown: 2, control: 3, byte: 6 };
const ALIGNMENT = 32;
const DIMENSIONS = 64;
const START = 1;
const END = 2;

type Scalar = Exclude<keyof typeof VALUE_TYPES, "array">;
type Value = string | number;

interface Tensor {
  name: string;
  shape: number[];
  values: Float32Array;
}

/**
 * Writes a Llama model that real servers load in a moment, and that answers everything with `reply`.
 * Each of `words` is one token of its input, and any other byte is one.
 */
export function writeTinyModel(path: string, reply: string, words: string[] = []): void {
  const vocabulary = toVocabulary(reply, words);
  const size = vocabulary.length;
  const metadata = [
    field("general.architecture", "string", "llama"),
    field("general.file_type", "u32", 0),
    field("llama.block_count", "u32", 1),
    field("llama.context_length", "u32", 131_072),
    field("llama.embedding_length", "u32", DIMENSIONS),
    field("llama.feed_forward_length", "u32", DIMENSIONS),
    field("llama.rope.dimension_count", "u32", DIMENSIONS),
    field("llama.attention.head_count", "u32", 1),
    field("llama.attention.head_count_kv", "u32", 1),
    field("llama.attention.layer_norm_rms_epsilon", "f32", 1e-5),
    field("tokenizer.ggml.model", "string", "llama"),
    field("tokenizer.ggml.bos_token_id", "u32", START),
    field("tokenizer.ggml.eos_token_id", "u32", END),
    field(
      "tokenizer.ggml.tokens",
      "string",
      vocabulary.map(([text]) => text),
    ),
    field(
      "tokenizer.ggml.token_type",
      "i32",
      vocabulary.map(([, type]) => type),
    ),
    field(
      "tokenizer.ggml.scores",
      "f32",
      vocabulary.map(([text]) => text.length),
    ),
  ];
  const tensors = toTensors(size);

  let offset = 0;
  const descriptions = tensors.map(({ name, shape, values }) => {
    const start = offset;
    offset += values.byteLength;
    const sizes = [encode("u32", shape.length), ...shape.map(u64)];
    // The 0 is the type of its values, 32-bit floats.
    return Buffer.concat([encode("string", name), ...sizes, encode("u32", 0), u64(start)]);
  });
  const counts = [encode("u32", 3), u64(tensors.length), u64(metadata.length)];
  const header = Buffer.concat([Buffer.from("GGUF"), ...counts, ...metadata, ...descriptions]);
  const padded = Buffer.concat([header], Math.ceil(header.length / ALIGNMENT) * ALIGNMENT);
  const data = tensors.map(({ values }) => new Uint8Array(values.buffer));
  writeFileSync(path, Buffer.concat([padded, ...data]));
}

/** The reply comes last. A word is reached by joining tokens, so each start of it is a token too. */
function toVocabulary(reply: string, words: string[]): [text: string, type: number][] {
  const starts = words.flatMap((word) => Array.from(word, (_, index) => word.slice(0, index + 1)));
  const texts = [...new Set([" ", ...starts, reply])].map((text) => text.replaceAll(" ", "▁"));
  const bytes = Array.from({ length: 256 }, (_, byte) => Buffer.of(byte).toString("hex"));
  return [
    ["<unk>", TOKEN_TYPES.unknown],
    ["<s>", TOKEN_TYPES.control],
    ["</s>", TOKEN_TYPES.control],
    ...bytes.map((hex): [string, number] => [`<0x${hex.toUpperCase()}>`, TOKEN_TYPES.byte]),
    ...texts.map((text): [string, number] => [text, TOKEN_TYPES.normal]),
  ];
}

/**
 * The one layer is all zeros, so the last token alone decides the next. The reply's token points
 * along the second dimension, which leads to the end; all others along the first, which leads to it.
 */
function toTensors(vocabularySize: number): Tensor[] {
  const zeros = (name: string, ...rows: number[]): Tensor => {
    const values = new Float32Array(DIMENSIONS * (rows[0] ?? 1));
    return { name: `${name}.weight`, shape: [DIMENSIONS, ...rows], values };
  };
  const reply = vocabularySize - 1;
  const embedding = zeros("token_embd", vocabularySize);
  for (let token = 0; token < reply; token++) embedding.values[token * DIMENSIONS] = 1;
  embedding.values[reply * DIMENSIONS + 1] = 1;
  const output = zeros("output", vocabularySize);
  output.values[reply * DIMENSIONS] = 20;
  output.values[END * DIMENSIONS + 1] = 20;

  const norms = ["output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"].map((name) => zeros(name));
  for (const { values } of norms) values.fill(1);
  const layer = ["attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"];
  return [embedding, output, ...norms, ...layer.map((name) => zeros(`blk.0.${name}`, DIMENSIONS))];
}

function field(key: string, type: Scalar, value: Value | Value[]): Buffer {
  const list = Array.isArray(value) ? [encode("u32", VALUE_TYPES.array)] : [];
  const length = Array.isArray(value) ? [u64(value.length)] : [];
  const items = [value].flat().map((item) => encode(type, item));
  const typeCode = encode("u32", VALUE_TYPES[type]);
  return Buffer.concat([encode("string", key), ...list, typeCode, ...length, ...items]);
}

function encode(type: Scalar, value: Value): Buffer {
  if (typeof value === "string") {
    return Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]);
  }
  return Buffer.from((type === "f32" ? Float32Array.of(value) : Uint32Array.of(value)).buffer);
}

function u64(value: number): Buffer {
  return Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
}
