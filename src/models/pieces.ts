const PIECE_BYTES = 8 * 2 ** 20;

/**
 * Hands `take` a stream in pieces of a few megabytes. It returns how many bytes it used, and the rest begin the next
 * piece.
 */
export async function inPieces(
  chunks: AsyncIterable<Uint8Array>,
  take: (bytes: Uint8Array) => Promise<number>,
): Promise<void> {
  let held: Uint8Array[] = [];
  let fresh = 0;
  const handOver = async (): Promise<void> => {
    const bytes = Buffer.concat(held);
    held = [bytes.subarray(await take(bytes))];
    fresh = 0;
  };
  for await (const chunk of chunks) {
    held.push(chunk);
    fresh += chunk.length;
    if (fresh >= PIECE_BYTES) await handOver();
  }
  if (fresh > 0) await handOver();
}
