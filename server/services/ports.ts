import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Server } from 'node:net';

export const LOOPBACK = '127.0.0.1';

export type Ports = Record<string, number>;

/** Those of last time where they are free, because tables and other programs remember an address. */
export async function freePorts(names: string[], last: Ports = {}): Promise<Ports> {
  const held: [string, Server][] = [];
  for (const name of names) held.push([name, await listen(last[name] ?? 0).catch(() => listen(0))]);
  const ports = held.map(([name, server]) => [name, (server.address() as AddressInfo).port] as const);
  await Promise.all(held.map(([, server]) => once(server.close(), 'close')));
  return Object.fromEntries(ports);
}

async function listen(port: number): Promise<Server> {
  const server = createServer((visitor) => visitor.destroy()).listen(port, LOOPBACK);
  await once(server, 'listening');
  return server;
}

export function isServed(port: number): Promise<boolean> {
  const socket = connect(port, LOOPBACK);
  return once(socket, 'connect')
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}
