import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import proto from 'onnx-proto';
import { GRAPH_FILE, WEIGHTS_FILE } from '../onnx/files.js';

const { AttributeProto, ModelProto, TensorProto } = proto.onnx;

/** The name of a tensor in the graph. */
export type Value = string;
type Data = Float32Array | Int8Array | Uint8Array | Int32Array | BigInt64Array;
type Attributes = Record<string, number | number[] | { float: number }>;

const ELEMENT_TYPES = { Float32Array: 1, Uint8Array: 2, Int8Array: 3, Int32Array: 6, BigInt64Array: 7 };
export const FLOAT = ELEMENT_TYPES.Float32Array;
const RUNTIME_DOMAIN = 'com.microsoft';
/** Shape inference reads small constants, and cannot reach them outside the graph file. */
const MOST_INLINE_BYTES = 1024;
const ALIGNMENT = 4096;

/** Writes an ONNX model into a folder. Weights go to disk as they come, so they are never all in memory. */
export class OnnxWriter {
  private readonly nodes: proto.onnx.INodeProto[] = [];
  private readonly constants: proto.onnx.ITensorProto[] = [];
  private readonly inputs: proto.onnx.IValueInfoProto[] = [];
  private readonly outputs: proto.onnx.IValueInfoProto[] = [];
  private weightBytes = 0;

  constructor(private readonly folder: string) {
    writeFileSync(join(folder, WEIGHTS_FILE), '');
  }

  input(name: string, type: keyof typeof ELEMENT_TYPES): Value {
    this.inputs.push({ name, type: { tensorType: { elemType: ELEMENT_TYPES[type] } } });
    return name;
  }

  constant(data: Data, dims: number[] = [data.length]): Value {
    const name = `constant${this.constants.length}`;
    const dataType = ELEMENT_TYPES[data[Symbol.toStringTag]];
    const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
    const content = bytes.length <= MOST_INLINE_BYTES ? { rawData: bytes } : this.store(bytes);
    this.constants.push({ name, dims, dataType, ...content });
    return name;
  }

  integers(...values: number[]): Value {
    return this.constant(BigInt64Array.from(values, BigInt));
  }

  /** Adds an operator with one result. A type such as `com.microsoft.Gelu` is ONNX Runtime's own. */
  op(type: string, inputs: Value[], attributes: Attributes = {}): Value {
    return this.opWithResults(1, type, inputs, attributes)[0]!;
  }

  opWithResults(count: number, type: string, input: Value[], attributes: Attributes = {}): Value[] {
    const opType = type.replace(`${RUNTIME_DOMAIN}.`, '');
    const name = `${opType}${this.nodes.length}`;
    const output = Array.from({ length: count }, (_, index) => `${name}_${index}`);
    const attribute = Object.entries(attributes).map(toAttribute);
    this.nodes.push({
      name,
      opType,
      domain: opType === type ? '' : RUNTIME_DOMAIN,
      input,
      output,
      attribute,
    });
    return output;
  }

  /** Makes a float tensor an output of the graph. */
  output(name: string, value: Value): void {
    this.nodes.push({ opType: 'Identity', input: [value], output: [name] });
    this.outputs.push({ name, type: { tensorType: { elemType: FLOAT } } });
  }

  finish(): void {
    const model = ModelProto.encode({
      irVersion: 8,
      opsetImport: [{ version: 17 }, { domain: RUNTIME_DOMAIN, version: 1 }],
      graph: {
        name: 'verifier',
        node: this.nodes,
        initializer: this.constants,
        input: this.inputs,
        output: this.outputs,
      },
    });
    writeFileSync(join(this.folder, GRAPH_FILE), model.finish());
  }

  private store(bytes: Uint8Array): proto.onnx.ITensorProto {
    const place = { location: WEIGHTS_FILE, offset: this.weightBytes, length: bytes.length };
    const padding = new Uint8Array((ALIGNMENT - (bytes.length % ALIGNMENT)) % ALIGNMENT);
    for (const part of [bytes, padding]) appendFileSync(join(this.folder, WEIGHTS_FILE), part);
    this.weightBytes += bytes.length + padding.length;
    return {
      dataLocation: TensorProto.DataLocation.EXTERNAL,
      externalData: Object.entries(place).map(([key, value]) => ({ key, value: String(value) })),
    };
  }
}

function toAttribute([name, value]: [string, Attributes[string]]): proto.onnx.IAttributeProto {
  const types = AttributeProto.AttributeType;
  if (typeof value === 'number') return { name, type: types.INT, i: value };
  if (Array.isArray(value)) return { name, type: types.INTS, ints: value };
  return { name, type: types.FLOAT, f: value.float };
}
