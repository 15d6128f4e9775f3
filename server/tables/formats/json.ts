import { parse, parseNumberAndBigInt } from 'lossless-json';

/** Every integer is a bigint, since ids have 64 bits. */
export function parseJson(bytes: Buffer): unknown {
  return parse(bytes.toString(), undefined, parseNumberAndBigInt);
}
