import { t } from '@vscode/l10n';
import type { Signature } from '../signature';

/** A CSV file that does not fit its table. Flink 1.10 has a reader of its own, with other words. */
export const CSV: Signature[] = [
  {
    code: 'unparsable-csv',
    text: /Fail to deserialize at field: (\w+)/,
    explain: (name) =>
      t(
        'A line of the file does not fit the column {0}. Most often it is a header, which the csv format reads as a row. Remove it, or set csv.ignore-parse-errors.',
        name,
      ),
  },
  {
    code: 'unparsable-csv',
    text: /Parsing error for column 1 of row '\ufeff/,
    explain: () =>
      t(
        'The file starts with a byte order mark, which this reader takes for part of the first field. Save it as UTF-8 without BOM.',
      ),
  },
  {
    code: 'unparsable-csv',
    text: /Parsing error for column (\d+) of row '/,
    explain: (number) =>
      t(
        'That line does not fit column {0}. If it is a header, remove it: every line is read as a row. If its separator is no comma, name that with fieldDelimiter.',
        number,
      ),
  },
  {
    code: 'unparsable-csv',
    text: /Row length mismatch\. \d+ fields expected|ParseException: Row too short/,
    explain: () =>
      t(
        'A line has more or fewer fields than the table has columns. Remove any empty line, and check that the separator in the file is the one that the format expects.',
      ),
  },
];
