import { lookUpPositions } from './positions.js';
import { WEIGHTS_FILE } from '../onnx/files.js';
import { loadGraph } from '../onnx/runtime.js';

/** Gives every output of the graph for sequences of one length. Holds this thread while it computes. */
export type Session = (sequences: readonly (readonly number[])[]) => Promise<Record<string, Float32Array>>;

export async function openSession(folder: string): Promise<Session> {
  const { session, Tensor } = await loadGraph(folder, [WEIGHTS_FILE]);
  return async (sequences) => {
    const length = sequences[0]!.length;
    const { rows, byQuery, byKey } = lookUpPositions(length);
    const outputs = await session.run({
      ids: new Tensor(Int32Array.from(sequences.flat()), [sequences.length, length]),
      firstRow: new Tensor(BigInt64Array.of(BigInt(rows[0]))),
      endRow: new Tensor(BigInt64Array.of(BigInt(rows[1]))),
      byQuery: new Tensor(byQuery),
      byKey: new Tensor(byKey),
    });
    return Object.fromEntries(
      Object.entries(outputs).map(([name, { data }]) => [name, data as Float32Array]),
    );
  };
}
