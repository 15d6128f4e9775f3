import { t } from '@vscode/l10n';
import { addFlinkModule } from '../fixes/remedies';
import type { Rule } from '../rule';

export const missingStateBackend: Rule = {
  code: 'missing-state-backend',
  title: 'The RocksDB state backend is missing',
  about: `RocksDB comes with Flink's distribution, but with none of the API modules. A job that is configured for it throws
"Cannot find configured state backend factory class". Add \`flink-statebackend-rocksdb\`.`,
  concerns: 'lack',
  check(patient) {
    const { classpath, usage } = patient;
    if (!usage?.signs.has('rocksDb') || classpath.has('rocksDb')) return [];
    const message = t(
      'The code chooses RocksDB, but flink-statebackend-rocksdb is missing. A job with that setting will throw "Cannot find configured state backend factory class".',
    );
    const fixes = addFlinkModule(patient, 'flink-statebackend-rocksdb');
    return [{ severity: 'warning', message, at: classpath.supplier('streamingApi'), fixes }];
  },
};
