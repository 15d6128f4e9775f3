import * as fc from 'fast-check';

/** The seed is fixed, so that a failure comes back on every machine. */
export async function forAll(arbitrary, check) {
  await fc.assert(
    fc.property(arbitrary, async (value) => void (await check(value))),
    { seed: 2026, numRuns: 500 },
  );
}

/** Text that is dense in what a lexer of SQL can trip over. */
export const awkwardText = fc
  .array(
    fc.constantFrom(...';\'`"\\/*-:e \t\r\n湖😀\u00a0\u200b', '\r\n', '--', '/*', '*/', 'END', 'STATEMENT SET BEGIN '),
    { size: 'medium' },
  )
  .map((parts) => parts.join(''));

export const quoted = (text, quote = "'") => quote + text.replaceAll(quote, quote + quote) + quote;
