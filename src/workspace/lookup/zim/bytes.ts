import { open, stat, type FileHandle } from 'node:fs/promises';

/** Parts of a file that may be far larger than memory. */
export class Bytes {
  private constructor(
    private readonly handle: FileHandle,
    readonly size: number,
  ) {}

  static async open(path: string): Promise<Bytes> {
    const stats = await stat(path);
    if (!stats.isFile()) throw new Error('it is not a regular file');
    return new Bytes(await open(path), stats.size);
  }

  /** Fewer bytes where the file ends. */
  async read(position: number, length: number): Promise<Buffer> {
    if (position > this.size) throw new Error('it points beyond its end');
    const buffer = Buffer.alloc(Math.min(length, this.size - position));
    const { bytesRead } = await this.handle.read(buffer, 0, buffer.length, position);
    return buffer.subarray(0, bytesRead);
  }

  async number(position: number, width: 4 | 8): Promise<number> {
    return numberAt(await this.read(position, width), 0, width);
  }

  close(): Promise<void> {
    return this.handle.close();
  }
}

export function numberAt(bytes: Buffer, offset: number, width: 4 | 8): number {
  return width === 4 ? bytes.readUInt32LE(offset) : Number(bytes.readBigUInt64LE(offset));
}
