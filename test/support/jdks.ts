import { execa } from 'execa';
import { findRuntimes, getRuntime } from 'jdk-utils';
import path from 'node:path';
import { packageRoot } from '../../server/packageRoot';

const PROBE = { checkJavac: true, withVersion: true };

/** The home of a JDK of this major version. If the machine has none, micromamba installs one into .test. */
export async function jdkHome(major) {
  const prefix = path.join(packageRoot, '.test', `jdk-${major}`);
  const ours = path.join(prefix, process.platform === 'win32' ? 'Library' : '', 'lib', 'jvm');
  const found = [...(await findRuntimes(PROBE)), await getRuntime(ours, PROBE)].find(
    (runtime) => runtime?.hasJavac && runtime.version?.major === major,
  );
  if (found) return found.homedir;
  await execa('micromamba', ['create', '-y', '-p', prefix, '-c', 'conda-forge', `openjdk=${major}`]).catch((cause) => {
    throw new Error(`This test needs JDK ${major}. Install it, or micromamba, which fetches it.`, { cause });
  });
  return ours;
}
