import { unzipSync } from 'fflate';
import { readFile } from 'node:fs/promises';
import { brokenJar } from '../toolchain/jars';

/** `isWanted` sees the name of every file, so it can list them too. */
export async function readZip(file: string, isWanted: (name: string) => boolean): Promise<Map<string, Buffer>> {
  try {
    const files = unzipSync(await readFile(file), { filter: ({ name }) => !name.endsWith('/') && isWanted(name) });
    return new Map(
      Object.entries(files).map(([name, bytes]) => [name, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)]),
    );
  } catch {
    throw brokenJar(file);
  }
}
