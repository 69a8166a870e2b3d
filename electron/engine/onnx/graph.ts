// Writes an ONNX model in memory. Field numbers are those of onnx.proto.
import { BinaryWriter, WireType } from '@bufbuild/protobuf/wire';

const ELEMENT_TYPES = { Float32Array: 1, Uint8Array: 2, Int8Array: 3, Int32Array: 6, BigInt64Array: 7 };
const ATTRIBUTE_TYPES = { int: 2, string: 3, graph: 5, floats: 6, ints: 7, strings: 8 };
const IR_VERSION = 8;
const OPERATOR_SETS = { '': 17, 'com.microsoft': 1 };

export type ElementType = keyof typeof ELEMENT_TYPES;
type Values = Float32Array | Uint8Array | Int8Array | Int32Array | BigInt64Array;
export type Attributes = Record<string, number | number[] | Float32Array | string | string[] | Graph>;
/** The name of a tensor in a graph. */
export type Value = string;

/** Kept in pieces until the end, so that weights are copied once however deeply they are nested. */
type Message = Uint8Array[];

const sizeOf = (message: Message): number => message.reduce((sum, { length }) => sum + length, 0);
const start = (field: number, type: WireType): BinaryWriter => new BinaryWriter().tag(field, type);
const integer = (field: number, value: number): Uint8Array =>
  start(field, WireType.Varint).int64(value).finish();
const text = (field: number, value: string): Uint8Array =>
  start(field, WireType.LengthDelimited).string(value).finish();
const nested = (field: number, message: Message): Message => [
  start(field, WireType.LengthDelimited).uint32(sizeOf(message)).finish(),
  ...message,
];
const bytesOf = (values: Values): Uint8Array =>
  new Uint8Array(values.buffer, values.byteOffset, values.byteLength);

/** Null is a length that varies. */
type Shape = (number | null)[];

function declaration(name: Value, type: ElementType, shape?: Shape): Message {
  const lengths = shape?.flatMap((length) => nested(1, length === null ? [] : [integer(1, length)]));
  const tensor = [integer(1, ELEMENT_TYPES[type]), ...(lengths ? nested(2, lengths) : [])];
  return [text(1, name), ...nested(2, nested(1, tensor))];
}

export class Graph {
  static readonly INT32 = ELEMENT_TYPES.Int32Array;
  static readonly INT64 = ELEMENT_TYPES.BigInt64Array;
  readonly #fields: Message[] = [];
  /** Shared with the graphs inside this one, since a name may be given only once. */
  readonly #names: { given: number };

  constructor(outer?: Graph) {
    this.#names = outer ? outer.#names : { given: 0 };
  }

  input(name: Value = this.#newName(), type: ElementType = 'Float32Array'): Value {
    this.#fields.push(nested(11, declaration(name, type)));
    return name;
  }

  /** The body of a loop must give its outputs' shapes. */
  output(
    value: Value,
    {
      name = this.#newName(),
      shape,
      type = 'Float32Array',
    }: { name?: Value; shape?: Shape; type?: ElementType },
  ): void {
    this.#node('Identity', [value], [name], {});
    this.#fields.push(nested(12, declaration(name, type, shape)));
  }

  constant(values: Values, shape: number[] = [values.length]): Value {
    const name = this.#newName();
    this.#fields.push(
      nested(5, [
        ...shape.map((length) => integer(1, length)),
        integer(2, ELEMENT_TYPES[values[Symbol.toStringTag]]),
        text(8, name),
        ...nested(9, [bytesOf(values)]),
      ]),
    );
    return name;
  }

  scalar(value: number): Value {
    return this.constant(Float32Array.of(value), []);
  }

  /** A list of sizes or axes. */
  integers(...values: number[]): Value {
    return this.constant(BigInt64Array.from(values, BigInt));
  }

  /** An operator outside the standard set is named `domain:Name`. An input that is left out is ''. */
  op(operator: string, inputs: Value[], attributes: Attributes = {}): Value {
    return this.opWithOutputs(operator, 1, inputs, attributes)[0];
  }

  opWithOutputs(operator: string, count: number, inputs: Value[], attributes: Attributes = {}): Value[] {
    const outputs = Array.from({ length: count }, () => this.#newName());
    this.#node(operator, inputs, outputs, attributes);
    return outputs;
  }

  /** Cuts the last axis into parts of these widths. */
  split(value: Value, widths: number[]): Value[] {
    if (widths.length === 1) return [value];
    return this.opWithOutputs('Split', widths.length, [value, this.integers(...widths)], { axis: -1 });
  }

  /** Joins along the last axis. */
  join(values: Value[]): Value {
    return values.length === 1 ? values[0] : this.op('Concat', values, { axis: -1 });
  }

  toModel(): Uint8Array {
    const model = [
      integer(1, IR_VERSION),
      ...nested(7, this.#message()),
      ...Object.entries(OPERATOR_SETS).flatMap(([domain, version]) =>
        nested(8, [text(1, domain), integer(2, version)]),
      ),
    ];
    return Buffer.concat(model);
  }

  #message(): Message {
    return [text(2, this.#newName()), ...this.#fields.flat()];
  }

  #newName(): Value {
    return `v${this.#names.given++}`;
  }

  #node(operator: string, inputs: Value[], outputs: Value[], attributes: Attributes): void {
    const [name, domain = ''] = operator.split(':').reverse();
    this.#fields.push(
      nested(1, [
        ...inputs.map((input) => text(1, input)),
        ...outputs.map((output) => text(2, output)),
        text(4, name),
        ...Object.entries(attributes).flatMap(([key, value]) =>
          nested(5, [text(1, key), ...Graph.#attribute(value)]),
        ),
        text(7, domain),
      ]),
    );
  }

  static #attribute(value: Attributes[string]): Message {
    const typed = (type: keyof typeof ATTRIBUTE_TYPES, message: Message): Message => [
      ...message,
      integer(20, ATTRIBUTE_TYPES[type]),
    ];
    if (typeof value === 'number') return typed('int', [integer(3, value)]);
    if (typeof value === 'string') return typed('string', [text(4, value)]);
    if (value instanceof Graph) return typed('graph', nested(6, value.#message()));
    if (value instanceof Float32Array) return typed('floats', nested(7, [bytesOf(value)]));
    return typed(
      typeof value[0] === 'string' ? 'strings' : 'ints',
      value.map((item) => (typeof item === 'string' ? text(9, item) : integer(8, item))),
    );
  }
}
