import { t } from '@vscode/l10n';
import { finding, inserting, type Trap } from '../finding';
import { switchTo } from './runtimeMode';

export const noChangelog: Trap = ({ scope, read, head, sql, tokens }) => {
  // A lookup join reads the table's state, and not its changes.
  if (
    !scope.settings.isStreaming ||
    !/^(SELECT|WITH|INSERT|EXECUTE)/.test(head) ||
    tokens.some(({ text }) => /^SYSTEM_TIME$/i.test(text))
  )
    return [];
  return read.flatMap((name) => {
    const { connector, options = {} } = scope.find(name) ?? {};
    const { 'merge-engine': engine = '', 'changelog-producer': producer = 'none' } = options;
    if (
      connector !== 'paimon' ||
      !/^(partial-update|aggregation|first-row)$/i.test(engine) ||
      producer.toLowerCase() !== 'none'
    )
      return [];
    const message = t(
      "A table with the merge engine {0} cannot be read as a stream without a 'changelog-producer'.",
      engine,
    );
    const alter = `ALTER TABLE ${sql.slice(name.start, name.end)} SET ('changelog-producer' = 'lookup');\n`;
    return finding(
      'warning',
      'no-changelog-producer',
      name,
      message,
      inserting(t('Give the table a changelog producer'), 0, alter),
      switchTo('batch'),
    );
  });
};
