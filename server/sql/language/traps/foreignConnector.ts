import { t } from '@vscode/l10n';
import { finding, inserting, type Trap } from '../finding';

export const foreignConnector: Trap = ({ subject, options, tokens, scope }) => {
  const connector = options.find(({ key }) => key === 'connector');
  if (!connector || subject?.verb !== 'CREATE' || subject.kind !== 'TABLE' || subject.isTemporary) return [];
  const { name, type } = scope.placeOf(subject.name).catalog;
  if (type !== 'paimon' || connector.value === type) return [];
  const message = t(
    "The catalog {0} can store only Paimon tables, and not one of '{1}'. Make it temporary.",
    name,
    connector.value,
  );
  return [
    finding(
      'warning',
      'foreign-connector',
      connector.valueToken,
      message,
      inserting(t('Add TEMPORARY'), tokens[0]?.end ?? 0, ' TEMPORARY'),
    ),
  ];
};
