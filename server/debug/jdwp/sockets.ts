import { t } from '@vscode/l10n';
import { once } from 'node:events';
import net from 'node:net';
import { LakelabError } from '../../common/errors';
import { Vm } from './vm';

const ATTACH_PATIENCE_MS = 10_000;

/** A port on loopback that takes one JVM's call, and is then closed. */
export interface Invitation {
  /** Has a JVM call it, and wait before its first line. */
  jvmOption: string;
  /** Rejects with the error that `gone` resolves to, if that comes first. */
  accept(gone: Promise<unknown>): Promise<Vm>;
  withdraw(): void;
}

export async function invite(): Promise<Invitation> {
  const server = net.createServer({ noDelay: true }).listen(0, '127.0.0.1').unref();
  await once(server, 'listening');
  const { port } = server.address() as net.AddressInfo;
  const called = once(server, 'connection') as Promise<[net.Socket]>;
  return {
    jvmOption: `-agentlib:jdwp=transport=dt_socket,server=n,suspend=y,address=127.0.0.1:${port}`,
    withdraw: () => server.close(),
    async accept(gone) {
      const failed = gone.then((error) => Promise.reject(error as Error));
      const [socket] = await Promise.race([called, failed]).finally(() => server.close());
      return Vm.over(socket);
    },
  };
}

/** Calls a JVM that listens for a debugger. */
export async function dial(host: string, port: number): Promise<Vm> {
  const socket = net.connect({ host, port, noDelay: true });
  const timer = setTimeout(() => socket.destroy(new Error(t('no answer'))), ATTACH_PATIENCE_MS);
  try {
    return await Vm.over(socket);
  } catch (error) {
    if (error instanceof LakelabError) throw error;
    const message = t(
      'No JVM waits for a debugger at {0} ({1}). Start it with {2}, and let any other debugger go.',
      `${host}:${port}`,
      (error as NodeJS.ErrnoException).code ?? (error as Error).message,
      `-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,address=${port}`,
    );
    throw new LakelabError('attach-failed', message, { blame: 'setup' });
  } finally {
    clearTimeout(timer);
  }
}
