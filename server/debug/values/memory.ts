import { asNumber, asObject, type Fields } from '../jdwp/values';

const LARGEST_SECTION = 16 * 2 ** 20;

/** The bytes of a BinarySection. Undefined if it points at nothing, is huge, or lies outside the heap. */
export async function sectionBytes({ segments, offset, sizeInBytes }: Fields): Promise<Buffer | undefined> {
  let [skipped, wanted] = [asNumber(offset), asNumber(sizeInBytes)];
  const all = await asObject(segments)?.elements();
  if (!all || wanted > LARGEST_SECTION) return undefined;
  const parts: Buffer[] = [];
  for (const segment of all) {
    if (wanted === 0) break;
    const heap = asObject((await asObject(segment)?.fields())?.heapMemory);
    if (!heap) return undefined;
    const part = await heap.bytes(skipped, wanted);
    parts.push(part);
    skipped = Math.max(0, skipped - (await heap.length()));
    wanted -= part.length;
  }
  return wanted === 0 ? Buffer.concat(parts) : undefined;
}
