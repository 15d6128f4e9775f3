import { t } from '@vscode/l10n';
import { readBytes } from '../disk';
import { nameOf, readEntries, readList } from '../iceberg/manifests';
import { readMetadataJson } from '../iceberg/table';
import { type FileKind, rowsIn } from './fileKind';
import { sheetOfJson } from './jsonSheet';
import { sheet, sheetOfEntries } from './sheet';

export const icebergFiles = (): FileKind[] => [
  {
    pattern: /\.metadata\.json(\.gz)?$/,
    purpose: t(
      'The whole state of the table: its schemas, partitioning and snapshots. Each commit writes the next such file.',
    ),
    writer: 'TableMetadataParser',
    read: (file) => sheetOfJson(readMetadataJson(file)),
  },
  {
    pattern: /\/version-hint\.text$/,
    purpose: t('A hint at the newest metadata file, for a catalog that is only a folder.'),
    writer: 'hadoop.HadoopTableOperations',
    read: (file) => sheet(['version'], [[readBytes(file).toString()]]),
  },
  {
    pattern: /\/metadata\/snap-[^/]+\.avro$/,
    purpose: t('All the manifests of one snapshot.'),
    writer: 'ManifestLists',
    read: (file) =>
      sheet(
        ['manifest', 'content', '#bytes', '#added by snapshot'],
        readList(file).map((each) => [
          nameOf(each.manifest_path),
          each.content ? 'deletes' : 'data',
          each.manifest_length,
          each.added_snapshot_id,
        ]),
      ),
  },
  {
    pattern: /\/metadata\/[^/]+\.avro$/,
    purpose: t(
      'Data files or delete files, each added, existing or deleted. Statistics are bounds, and let a scan skip files.',
    ),
    writer: 'ManifestWriter',
    read: (file) => sheetOfEntries(readEntries(file)),
  },
  {
    pattern: /\.(parquet|avro|orc)$/,
    purpose: t(
      'Rows, written once and never changed. A delete file has the keys, or the files and positions, of rows that no longer count.',
    ),
    writer: 'io.BaseTaskWriter',
    read: rowsIn,
  },
];
