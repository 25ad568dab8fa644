/** The numbers of a packed field, which tools/generate.ts has typed as bytes. */
export function floats(bytes: Uint8Array): Float32Array {
  // A field starts wherever the one before it ends, and a Float32Array must be aligned.
  const aligned = bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes);
  return new Float32Array(aligned.buffer, aligned.byteOffset, aligned.byteLength >>> 2);
}

/** The same for a field of `fixed32`. */
export function integers(bytes: Uint8Array): Uint32Array {
  const {buffer, byteOffset, length} = floats(bytes);
  return new Uint32Array(buffer, byteOffset, length);
}
