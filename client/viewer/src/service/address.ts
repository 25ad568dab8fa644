/** A node's or a joint's name, as an address has it. */
export function quoteName(name: string): string {
  return /^[\w-]+$/.test(name) ? name : `"${name.replace(/["\\]/g, '\\$&')}"`;
}
