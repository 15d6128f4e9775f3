import { t } from '@vscode/l10n';
import { quotedName } from '../../tokens';
import { depthsOf } from '../analysis';
import { finding, inserting, replacing, type Trap } from '../finding';

const NEEDS_A_KEY = /^(write\.upsert\.enabled=true|connector=upsert-kafka|merge-engine=.*)$/i;

export const upsertWithoutKey: Trap = ({ subject, options, hasKey, columns, tokens, words }) => {
  const option = options.find(({ key, value }) => NEEDS_A_KEY.test(`${key}=${value}`));
  const isKeyed =
    hasKey ||
    words.has('LIKE') ||
    options.some(({ key }) => /^(primary-key|equality-field-columns|upsert-key)$/.test(key));
  const [first] = columns;
  if (!option || isKeyed || !first || subject?.verb !== 'CREATE') return [];
  const depths = depthsOf(tokens);
  const lastOfColumns = tokens[tokens.findIndex(({ text }, at) => text === ')' && depths[at] === 0) - 1];
  return [
    finding(
      'warning',
      'upsert-without-key',
      option.keyToken,
      t("'{0}' = '{1}' needs a primary key, to tell which row a new one replaces.", option.key, option.value),
      option.value === 'true' && replacing(t('Switch upsert off'), option.valueToken, "'false'"),
      lastOfColumns &&
        inserting(
          t('Make {0} the primary key', first.name),
          lastOfColumns.end,
          `, PRIMARY KEY (${quotedName(first.name)}) NOT ENFORCED`,
        ),
    ),
  ];
};
