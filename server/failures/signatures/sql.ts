import { t } from '@vscode/l10n';
import type { Signature } from '../signature';

/** SQL, and the options of tables. */
export const SQL: Signature[] = [
  {
    code: 'foreign-connector-in-catalog',
    text: /Paimon Catalog only supports paimon tables|'connector'='iceberg' table property in an iceberg catalog/,
    explain: () =>
      t(
        "A lake's catalog keeps only its own tables, which need no 'connector'. For another connector write CREATE TEMPORARY TABLE, or create it in default_catalog.",
      ),
  },
  {
    code: 'sink-materializer',
    text: /Sink materializer must not be used with Paimon sink/,
    explain: () =>
      t('The planner has added a step that Paimon refuses. Set table.exec.sink.upsert-materialize to NONE.'),
  },
  {
    code: 'unsupported-checkpoint-mode',
    text: /Paimon sink currently (?:does not support unaligned|only supports EXACTLY_ONCE)/,
    explain: () =>
      t(
        'Paimon commits only at aligned, exactly-once checkpoints. Switch unaligned checkpoints off, and set execution.checkpointing.mode to EXACTLY_ONCE.',
      ),
  },
  {
    code: 'adaptive-parallelism',
    text: /does not support .{0,20}Adaptive Parallelism/,
    explain: () =>
      t(
        "Paimon's sink needs a fixed parallelism. Set the table option sink.parallelism, or execution.batch.adaptive.auto-parallelism.enabled to false.",
      ),
  },
  {
    code: 'no-changelog-producer',
    text: /(?:streaming reading|continuous reading) is not supported\. You can use/,
    explain: () =>
      t(
        'This merge engine writes no changelog by default, so there is nothing to stream. Set changelog-producer to lookup, or read in batch mode.',
      ),
  },
  {
    code: 'batch-only-statement',
    text: /Sort on a non-time-attribute field is not supported|statement is not supported for streaming mode/,
    explain: () =>
      t(
        "UPDATE, DELETE and a plain ORDER BY need batch mode. Use EnvironmentSettings.inBatchMode(), or SET 'execution.runtime-mode' = 'batch'.",
      ),
  },
  {
    code: 'append-only-sink',
    text: /doesn't support consuming (?:update|delete)/,
    explain: () =>
      t(
        'The query updates its earlier rows, and the sink can only append. Write to a table with a primary key, to upsert-kafka or in a changelog format, or run in batch mode.',
      ),
  },
  {
    code: 'reserved-word',
    text: /Encountered "(?:[.,(] )?(timestamp|time|date|method|default|user|value|values|order|group|count|result|year|month|day|hour|system|language|position|rank|partition|comment|model)" at line/i,
    explain: (name) => t('"{0}" is a reserved word. If it is a name here, put it in backticks.', name),
  },
  {
    code: 'conflicting-catalog-options',
    text: /both catalog-type and catalog-impl are set/,
    explain: () => t('An Iceberg catalog takes catalog-type or catalog-impl, and not both. Remove one.'),
  },
];
