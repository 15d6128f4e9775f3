import type { Statement } from './split';
import { codeTokens, opening } from './tokens';

const LACKS_IT = /^CREATE (?:TEMPORARY )?(?:SYSTEM )?(CATALOG|DATABASE|TABLE|VIEW|FUNCTION) (?!IF NOT )/;

/** Where in the script ` IF NOT EXISTS` goes, for each CREATE that could have it and does not. */
export function placesForIfNotExists(statements: Statement[]): number[] {
  return statements.flatMap(({ text, start }) => {
    const what = LACKS_IT.exec(opening(text))?.[1];
    if (!what) return [];
    for (const token of codeTokens(text)) if (token.text.toUpperCase() === what) return [start + token.end];
    return [];
  });
}

/** It writes no rows, and asks only that its object be there. */
export function onlyEnsuresExistence({ text }: Statement): boolean {
  const hasQuery = () => [...codeTokens(text)].some((token) => /^(SELECT|VALUES)$/i.test(token.text));
  return /^CREATE (DATABASE|TABLE) IF NOT EXISTS /.test(opening(text)) && !hasQuery();
}
