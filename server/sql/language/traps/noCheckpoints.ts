import { t } from '@vscode/l10n';
import { finding, inserting, type Trap } from '../finding';

export const noCheckpoints: Trap = ({ scope, written, read, head }) => {
  const { isStreaming, hasCheckpointsOff } = scope.settings;
  if (!isStreaming || !hasCheckpointsOff || !written || read.length === 0 || !head.includes('INSERT')) return [];
  if (!/^(paimon|iceberg)$/.test(scope.find(written)?.connector ?? scope.placeOf(written).catalog.type)) return [];
  const message = t(
    'A streaming write to a lake commits at each checkpoint, and they are off. The job will run, and the table will stay empty.',
  );
  return [
    finding(
      'warning',
      'no-checkpoints',
      written,
      message,
      inserting(t('Switch checkpoints on'), 0, "SET 'execution.checkpointing.interval' = '2 s';\n"),
    ),
  ];
};
