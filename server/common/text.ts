import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { t } from '@vscode/l10n';
import { readFile, stat } from 'node:fs/promises';
import { LakelabError } from './errors';

const MAX_MEGABYTES = 16;

export const LINE_END = /\r\n|\r|\n/g;

export interface Span {
  start: number;
  end: number;
}

interface Decoding {
  /** Names the encoding, unless a byte order mark does. */
  encodingOf?: (bytes: Buffer) => string;
  /** Bytes that do not decode are replaced, and not refused. */
  isLenient?: boolean;
  dropsNuls?: boolean;
}

/** Reads a file that a person wrote. */
export async function readText(file: string, decoding: Decoding = {}): Promise<string> {
  const found = await stat(file).catch(() => undefined);
  if (!found?.isFile()) {
    throw new LakelabError('file-not-found', t('There is no file {0}. Check the path.', file), { blame: 'setup' });
  }
  refuseIfTooLarge(file, found.size);
  return decodeText(file, await readFile(file), decoding);
}

export function decodeText(file: string, bytes: Buffer, decoding: Decoding): string {
  const { encodingOf = () => 'utf-8', isLenient, dropsNuls } = decoding;
  refuseIfTooLarge(file, bytes.length);
  const encoding = getBOMEncoding(bytes) ?? encodingOf(bytes);
  try {
    const text = new TextDecoder(encoding, { fatal: !isLenient }).decode(bytes);
    if (dropsNuls) return text.replaceAll('\0', '');
    // UTF-16 without its mark is valid UTF-8, but with NULs all through it.
    if (!text.includes('\0')) return text;
  } catch {
    // Reported below.
  }
  const message = t(
    '{0} is not {1} text; its encoding may be GBK or UTF-16. Save it as UTF-8.',
    file,
    encoding.toUpperCase(),
  );
  throw new LakelabError('wrong-encoding', message, { blame: 'input' });
}

export function refuseIfTooLarge(file: string, size: number): void {
  if (size > MAX_MEGABYTES * 2 ** 20) {
    const message = t(
      '{0} is larger than {1} MB, which is the most that Lakelab reads. Split it.',
      file,
      MAX_MEGABYTES,
    );
    throw new LakelabError('file-too-large', message, { blame: 'input' });
  }
}

export interface Position {
  line: number;
  column: number;
}

/** Turns offsets in a text into lines and columns, and back. */
export class LineIndex {
  private readonly starts: number[];

  constructor(text: string) {
    this.starts = [0, ...Array.from(text.matchAll(LINE_END), (end) => end.index + end[0].length)];
  }

  positionAt(offset: number): Position {
    let [low, high] = [1, this.starts.length];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.lineStart(middle) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low, column: offset - this.lineStart(low) + 1 };
  }

  lineStart(line: number): number {
    return this.starts[line - 1] ?? Infinity;
  }
}
