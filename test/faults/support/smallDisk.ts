import { execa } from 'execa';
import { rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { newFolder } from '../../support/folders';

/** Flink unpacks some of its jars among the temporary files. */
const MEGABYTES = 96;

const asRoot = (...words) => (process.getuid() === 0 ? execa`${words}` : execa`sudo ${words}`);
const diskpart = (...lines) => execa('diskpart', { input: lines.join('\r\n') });

/** `image` is a path beside the folder, for the systems that keep such a disk in a file. */
const SYSTEMS = {
  linux: (folder) => ({
    mount: () => asRoot('mount', '-t', 'tmpfs', '-o', `size=${MEGABYTES}m,mode=1777`, 'tmpfs', folder),
    protect: (isOn) => asRoot('mount', '-o', `remount,${isOn ? 'ro' : 'rw'}`, folder),
    unmount: () => asRoot('umount', '--lazy', folder),
  }),
  darwin: (folder, image) => ({
    async mount() {
      await execa`hdiutil create -size ${MEGABYTES}m -fs HFS+ ${image}.dmg`;
      await execa`hdiutil attach -nobrowse -mountpoint ${folder} ${image}.dmg`;
    },
    protect: (isOn) => asRoot('mount', '-u', isOn ? '-r' : '-w', folder),
    unmount: () => execa`hdiutil detach -force ${folder}`,
  }),
  win32: (folder, image) => {
    const onDisk = (...lines) => diskpart(`select vdisk file="${image}.vhd"`, ...lines);
    return {
      async mount() {
        await diskpart(`create vdisk file="${image}.vhd" maximum=${MEGABYTES}`);
        await onDisk('attach vdisk', 'create partition primary', 'format fs=ntfs quick', `assign mount="${folder}"`);
      },
      protect: (isOn) => onDisk('select partition 1', `attributes volume ${isOn ? 'set' : 'clear'} readonly`),
      unmount: () => onDisk('detach vdisk'),
    };
  },
};

/** A real file system in a new folder, until the test ends. Permissions would not do: they do not hold for root. */
export async function mountSmallDisk() {
  const folder = newFolder();
  const { mount, protect, unmount } = SYSTEMS[process.platform](folder, `${folder}-image`);
  await mount();
  onTestFinished(unmount);
  const filler = path.join(folder, 'filler');
  return {
    folder,
    protect,
    fill(spareBytes = 0) {
      writeFileSync(`${filler}-spare`, Buffer.alloc(spareBytes));
      try {
        writeFileSync(filler, Buffer.alloc(MEGABYTES * 2 ** 20));
      } catch (error) {
        if (error.code !== 'ENOSPC') throw error;
      }
      rmSync(`${filler}-spare`);
    },
    free: () => rmSync(filler),
  };
}
