import { t } from '@vscode/l10n';

/** How a disk refuses a write, in the words of Node, Java, Maven and a server. Java gives the system's own text. */
export const DISK_FAULTS = [
  {
    code: 'disk-full',
    text: /\bENOSPC\b(?!: System limit)|\bEDQUOT\b|No space left on device|not enough space on the disk|Dis[ck] quota exceeded|设备上没有空间|磁盘空间不足/,
    explain: () =>
      t(
        'A disk is full: that of the warehouse, the caches or the temporary files. What was committed is safe. Free some space, and run it again.',
      ),
  },
  {
    code: 'not-writable',
    text: /\bEROFS\b|\bE(?:ACCES|PERM): [\w ]+, mk|Read-only file system|media is write protected|Mkdirs failed to create|只读文件系统|介质受写入保护/,
    explain: () =>
      t('That folder cannot be written. Check its permissions and that its disk is not read-only, or use another.'),
  },
  {
    // None of these says whether it was a read or a write.
    code: 'no-permission',
    text: /\bEACCES: |\((?:Permission denied|Access is denied|权限不够|拒绝访问)\W?\)|java\.nio\.file\.AccessDeniedException/,
    explain: () => t('You lack the permission for that file or its folder. Change the permissions, or use another.'),
  },
];

export const diskFaultIn = (text: string) => DISK_FAULTS.find((fault) => fault.text.test(text));
