import { t } from '@vscode/l10n';
import { depthsOf, isName, isWord, nameOf } from '../analysis';
import { finding, inserting, type Sighting, type Trap } from '../finding';

const RUNS = /^(SELECT|WITH|INSERT|EXECUTE|TABLE|\()/;

export const switchTo = (mode: string) =>
  inserting(t('Switch to {0} mode first', mode), 0, `SET 'execution.runtime-mode' = '${mode}';\n`);

export const batchOnly: Trap = (statement) => {
  const { scope, head, tokens } = statement;
  if (!scope.settings.isStreaming) return [];
  const at = /^(UPDATE|DELETE)\b/.test(head) ? tokens[0] : RUNS.test(head) && unboundedSort(statement);
  if (!at) return [];
  const what = isWord(at, 'ORDER') ? t('ORDER BY on an ordinary column') : at.text.toUpperCase();
  return [
    finding(
      'warning',
      'batch-only',
      at,
      t('{0} needs batch mode, and the script is in streaming mode here.', what),
      switchTo('batch'),
    ),
  ];
};

export const streamingOnly: Trap = ({ scope, head, read, options }) => {
  if (scope.settings.isStreaming || !RUNS.test(head)) return [];
  const isEndless = (name: (typeof read)[number]) => {
    const table = scope.find(name);
    const keys = [...Object.keys(table?.options ?? {}), ...options.map(({ key }) => key)];
    return table?.connector.endsWith('kafka') && !keys.includes('scan.bounded.mode');
  };
  const message = t("A Kafka topic has no end, so it cannot be read in batch mode without 'scan.bounded.mode'.");
  return read
    .filter(isEndless)
    .slice(0, 1)
    .map((name) => finding('warning', 'streaming-only', name, message, switchTo('streaming')));
};

/** A stream can be sorted by its time, or for its first rows. Of a view or a subquery we cannot tell which is its time. */
function unboundedSort({ tokens, read, scope }: Sighting) {
  const depths = depthsOf(tokens);
  const outer = tokens.filter((_, at) => depths[at] === 0);
  const at = outer.findIndex((token, index) => isWord(token, 'ORDER') && isWord(outer[index + 1], 'BY'));
  const column = outer[outer[at + 3]?.text === '.' ? at + 4 : at + 2];
  if (at < 0 || !isName(column) || outer.some((token) => isWord(token, 'LIMIT') || isWord(token, 'FETCH')))
    return undefined;
  const tables = read.map((name) => scope.find(name));
  const hasNoTime = tables.every((table) => table?.columns.length && table.timeColumns.length === 0 && !table.stored);
  const isOrdinary = tables.some(
    (table) =>
      table?.columns.some(({ name }) => name === nameOf(column)) &&
      !table.stored &&
      !table.timeColumns.includes(nameOf(column)),
  );
  return tables.length > 0 && (hasNoTime || isOrdinary) ? outer[at] : undefined;
}
