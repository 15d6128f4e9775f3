import { getBOMEncoding, normalizeEncoding } from '@exodus/bytes/encoding.js';
import { t } from '@vscode/l10n';
import iconv from 'iconv-lite';
import { mkdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { LakelabError } from '../../common/errors';
import { declaredEncoding } from '../xml';
import type { Rewrite } from './draft';

/** Each file keeps its encoding. If one could not, or has changed since it was read, none is written. */
export async function saveRewrites(rewrites: Rewrite[]): Promise<void> {
  const encoded = await Promise.all(rewrites.map(async (rewrite) => ({ ...rewrite, bytes: await encode(rewrite) })));
  for (const { file, bytes } of encoded) {
    await mkdir(path.dirname(file), { recursive: true });
    await writeFileAtomic(file, bytes);
  }
}

async function encode({ file, before, after }: Rewrite): Promise<Buffer> {
  if (before === undefined) return Buffer.from(after);
  const bytes = await readFile(file);
  const marked = getBOMEncoding(bytes);
  const encoding = marked ?? normalizeEncoding(declaredEncoding(bytes)) ?? 'utf-8';
  const asBytes = (text: string) => iconv.encode(text, encoding, { addBOM: marked !== null });
  if (asBytes(before).equals(bytes)) return asBytes(after);
  const message = t(
    'Nothing was changed: {0} is not all {1} text, and rewriting it would damage it. Save it as {1}, and try again.',
    file,
    encoding.toUpperCase(),
  );
  throw new LakelabError('wrong-encoding', message, { blame: 'input' });
}
