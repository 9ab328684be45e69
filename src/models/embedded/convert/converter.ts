import { constants, createReadStream } from 'node:fs';
import { open, readdir, stat, writeFile, type FileHandle } from 'node:fs/promises';
import { join } from 'node:path';
import { MaieuticError } from '../../../core/errors.js';
import { inPieces } from '../../pieces.js';
import { headerLength, openSafetensors, type TensorPlace } from '../../safetensors.js';
import { weightFiles } from '../model-files.js';
import { encode, storedBytes, type GgufLayout } from './gguf-file.js';
import { layOutModel, type ConvertedTensor } from './layout.js';
import { readPublisherFiles } from './publisher-files.js';
import type { Quantization } from './quantize.js';

export interface Conversion {
  readonly name: string;
  /** Holds the publisher's config and tokenizer. */
  readonly folder: string;
  readonly target: string;
  readonly quantization: Quantization;
}

/** Bytes of one of the publisher's safetensors files. */
export interface Piece {
  readonly path: string;
  readonly offset: number;
  readonly bytes: Uint8Array;
}

type Layout = GgufLayout<ConvertedTensor>;
type Located = Layout['tensors'][number] & TensorPlace;

/** Writes each row of the publisher's weights to its place in a GGUF file, so neither is ever held whole. */
export class Converter {
  private constructor(
    private readonly conversion: Conversion,
    private readonly layout: Layout,
  ) {}

  static async start(conversion: Conversion): Promise<Converter> {
    const { name, folder, quantization } = conversion;
    const layout = layOutModel(name, await readPublisherFiles(folder, name), quantization);
    return new Converter(conversion, layout);
  }

  /** Converts weights that lie in the folder. */
  async convertFolder(onProgress: (fraction: number) => void, signal: AbortSignal): Promise<void> {
    const { folder } = this.conversion;
    const paths = weightFiles(await readdir(folder));
    const located = await Promise.all(paths.map((path) => this.tensorsIn(path)));
    const found = new Set(located.flat().map(({ source }) => source));
    const missing = this.layout.tensors.find(({ source }) => !found.has(source));
    if (missing) throw this.unusable(`lack ${missing.source}`);
    await this.writeHeader();
    for (const [index, path] of paths.entries()) {
      const { size } = await stat(join(folder, path));
      const cutOff = located[index]!.find(({ end }) => end > size);
      if (cutOff) throw this.unusable(`end before ${cutOff.source} does`);
      let offset = 0;
      await inPieces(
        createReadStream(join(folder, path), { highWaterMark: 1 << 20, signal }),
        async (bytes) => {
          const used = await this.writeRows(located[index]!, offset, bytes);
          offset += used;
          onProgress((index + offset / size) / paths.length);
          return used;
        },
      );
    }
  }

  /** Converts weights as they arrive, and returns how many bytes it used. Of their file, the folder gets only the header. */
  async convertPiece({ path, offset, bytes }: Piece): Promise<number> {
    if (offset === 0) {
      const length = headerLength(bytes);
      if (length === undefined) return 0;
      await writeFile(join(this.conversion.folder, path), bytes.subarray(0, length), { flush: true });
      await this.writeHeader();
    }
    return this.writeRows(await this.tensorsIn(path), offset, bytes);
  }

  /** In the order in which they lie. */
  private async tensorsIn(path: string): Promise<Located[]> {
    const weights = await openSafetensors(join(this.conversion.folder, path));
    await weights.close();
    const tensors = this.layout.tensors.filter(({ source }) => weights.shapes.has(source));
    const misfit = tensors.find(({ source, shape }) => weights.shapes.get(source)!.join() !== shape.join());
    if (misfit) throw this.unusable(`do not fit its config in ${misfit.source}`);
    return tensors
      .map((tensor) => ({ ...tensor, ...weights.locate(tensor.source) }))
      .sort((a, b) => a.start - b.start);
  }

  private writeHeader(): Promise<void> {
    return this.inTarget(async (file) => {
      await writeAt(file, this.layout.header, 0);
      await file.truncate(this.layout.fileBytes);
    });
  }

  /** Stops before the first row, or attention head, that `bytes` hold only part of. */
  private writeRows(tensors: readonly Located[], offset: number, bytes: Uint8Array): Promise<number> {
    const limit = offset + bytes.length;
    return this.inTarget(async (file) => {
      for (const tensor of tensors.filter(({ start, end }) => end > offset && start < limit)) {
        const { type, headRows, valueBytes } = tensor;
        const width = tensor.shape.at(-1)!;
        const unit = (headRows ?? 1) * width * valueBytes;
        const from = Math.max(offset, tensor.start);
        const to = from + Math.floor((Math.min(limit, tensor.end) - from) / unit) * unit;
        const values = tensor.decode(new Uint8Array(bytes.subarray(from - offset, to - offset)).buffer);
        const rows = encode(type, headRows ? interleaveHeadHalves(values, headRows, width) : values);
        await writeAt(file, rows, tensor.position + storedBytes(type, (from - tensor.start) / valueBytes));
        if (to < tensor.end) return to - offset;
      }
      return bytes.length;
    });
  }

  private async inTarget<T>(work: (file: FileHandle) => Promise<T>): Promise<T> {
    const file = await open(this.conversion.target, constants.O_RDWR | constants.O_CREAT);
    return work(file).finally(() => file.close());
  }

  private unusable(fault: string): MaieuticError {
    return new MaieuticError(
      'bad-model',
      `The weights of ${this.conversion.name} ${fault}. Download the model again.`,
    );
  }
}

async function writeAt(file: FileHandle, bytes: Uint8Array, position: number): Promise<void> {
  for (let done = 0; done < bytes.length;)
    done += (await file.write(bytes, done, bytes.length - done, position + done)).bytesWritten;
}

/** Rotary positions turn row i of a head with row i + half in the publisher's code, and neighbours in llama.cpp. */
function interleaveHeadHalves(values: Float32Array, headRows: number, width: number): Float32Array {
  const result = new Float32Array(values.length);
  for (let row = 0; row < values.length / width; row++) {
    const inHead = row % headRows;
    const source = row - inHead + (inHead >> 1) + ((inHead % 2) * headRows) / 2;
    result.set(values.subarray(source * width, (source + 1) * width), row * width);
  }
  return result;
}
