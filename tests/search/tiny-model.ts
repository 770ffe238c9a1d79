// A real model in ONNX form, small enough to write here: each word's vector is looked up in a table.
const MEANINGS = [
  ['car', 'automobile', 'engine'],
  ['bread', 'loaf', 'sourdough'],
  ['rose', 'flower', 'bloom'],
];
const WORDS = ['[UNK]', ...MEANINGS.flat()];

const varint = (value) => (value < 128 ? [value] : [(value & 127) | 128, ...varint(value >> 7)]);
const number = (field, value) => Buffer.from([field << 3, ...varint(value)]);
function nested(field, ...parts) {
  const bytes = Buffer.concat(parts.map((part) => Buffer.from(part)));
  return Buffer.concat([Buffer.from([(field << 3) | 2, ...varint(bytes.length)]), bytes]);
}

// The field numbers are those of onnx.proto.
const [FLOAT, INT64] = [1, 7];
const value = (field, name, type) => nested(field, nested(1, name), nested(2, nested(1, number(1, type))));
const table = Float32Array.from(
  WORDS.flatMap((word) => MEANINGS.map((words) => Number(words.includes(word)))),
);
const graph = nested(
  7,
  nested(1, nested(1, 'table'), nested(1, 'input_ids'), nested(2, 'last_hidden_state'), nested(4, 'Gather')),
  nested(2, 'tiny'),
  nested(
    5,
    number(1, WORDS.length),
    number(1, MEANINGS.length),
    number(2, FLOAT),
    nested(8, 'table'),
    nested(9, table.buffer),
  ),
  value(11, 'input_ids', INT64),
  value(12, 'last_hidden_state', FLOAT),
);

export const tinyModel = {
  'onnx/model.onnx': Buffer.concat([number(1, 8), graph, nested(8, number(2, 13))]),
  'tokenizer.json': Buffer.from(
    JSON.stringify({
      added_tokens: [],
      normalizer: { type: 'Lowercase' },
      pre_tokenizer: { type: 'BertPreTokenizer' },
      post_processor: null,
      decoder: null,
      model: {
        type: 'WordPiece',
        unk_token: '[UNK]',
        continuing_subword_prefix: '##',
        vocab: Object.fromEntries(WORDS.map((word, id) => [word, id])),
      },
    }),
  ),
};
