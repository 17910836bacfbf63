const MOST_BYTES = 4_000_000;

/** @type {(packed: Blob, format: CompressionFormat) => Response} Reading it fails past a limit. */
export function inflated(packed, format) {
  let size = 0;
  const capped = new TransformStream({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MOST_BYTES) output.error();
      else output.enqueue(chunk);
    },
  });
  const stream = packed.stream().pipeThrough(new DecompressionStream(format));
  return new Response(stream.pipeThrough(capped));
}
