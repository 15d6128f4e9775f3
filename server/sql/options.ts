import { codeTokens, type Token, unquote } from './tokens';

/** A `'key' = 'value'`, as in WITH and SET. */
export interface Option {
  key: string;
  value: string;
  keyToken: Token;
  valueToken: Token;
}

export function optionsOf(sql: string): Option[] {
  const options: Option[] = [];
  let [keyToken, equals]: (Token | undefined)[] = [];
  for (const token of codeTokens(sql)) {
    if (token.kind === 'string' && equals?.text === '=' && keyToken?.kind === 'string') {
      options.push({ key: unquote(keyToken.text), value: unquote(token.text), keyToken, valueToken: token });
    }
    [keyToken, equals] = [equals, token];
  }
  return options;
}
