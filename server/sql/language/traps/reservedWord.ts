import { t } from '@vscode/l10n';
import type { Token } from '../../tokens';
import { isWord } from '../analysis';
import { finding, replacing, type SqlFinding, type Trap } from '../finding';

export function reservedWordAt(token: Token): SqlFinding {
  const message = t('{0} is a reserved word. As a name it needs backticks.', token.text);
  return finding(
    'error',
    'reserved-word',
    token,
    message,
    replacing(t('Put it in backticks'), token, `\`${token.text}\``),
  );
}

/** The commonest one, as every lake has a database of that name. Flink's parser finds the others. */
export const reservedWord: Trap = ({ tokens }) =>
  tokens
    .filter(
      (token, at) =>
        isWord(token, 'DEFAULT') &&
        (/^(\.|USE|DATABASE)$/i.test(tokens[at - 1]?.text ?? '') || tokens[at + 1]?.text === '.'),
    )
    .map(reservedWordAt);
