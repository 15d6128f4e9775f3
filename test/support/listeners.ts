import { execa } from 'execa';
import { readdir, readFile, readlink } from 'node:fs/promises';
import { SocketAddress } from 'node:net';
import os from 'node:os';

/** The TCP sockets that a process listens on, as `127.0.0.1:8081` or `[::]:8081`. */
export async function listenersOf(pid): Promise<string[]> {
  const list = { linux: fromProc, win32: fromNetstat }[process.platform] ?? fromLsof;
  // Java binds an IPv4 address through an IPv6 socket.
  return (await list(pid)).map((listener) => listener.replace(/^\[::(?:ffff:)?([\d.]{7,})\]/, '$1'));
}

export const isLoopback = (listener) => /^(127\.[\d.]+|\[::1\]):\d+$/.test(listener);

const LISTENING = '0A';

async function fromProc(pid) {
  const descriptors = await readdir(`/proc/${pid}/fd`);
  const open = await Promise.all(descriptors.map((fd) => readlink(`/proc/${pid}/fd/${fd}`).catch(() => 'closed')));
  // A kernel without IPv6 has no tcp6.
  const tables = [
    await readFile(`/proc/${pid}/net/tcp`, 'utf8'),
    await readFile(`/proc/${pid}/net/tcp6`, 'utf8').catch(() => ''),
  ];
  return fieldsOf(tables.join('\n'))
    .filter((fields) => fields[3] === LISTENING && open.includes(`socket:[${fields[9]}]`))
    .map(([, local]) => local.split(':'))
    .map(([address, port]) => `${decodeAddress(address)}:${parseInt(port, 16)}`);
}

function decodeAddress(hex) {
  const bytes = Buffer.from(hex, 'hex');
  if (os.endianness() === 'LE') bytes.swap32();
  if (bytes.length === 4) return bytes.join('.');
  return `[${new SocketAddress({ family: 'ipv6', address: bytes.toString('hex').match(/.{4}/g).join(':') }).address}]`;
}

async function fromLsof(pid) {
  // It exits with 1 when it finds none.
  const { stdout } = await execa('lsof', ['-nP', '-a', '-p', `${pid}`, '-iTCP', '-sTCP:LISTEN', '-Fn'], {
    reject: false,
  });
  return Array.from(stdout.matchAll(/^n(.+)/gm), ([, listener]) => listener);
}

async function fromNetstat(pid) {
  const { stdout } = await execa('netstat', ['-ano']);
  // The state is in the system's language, but only a listener has no remote port.
  return fieldsOf(stdout)
    .filter(([protocol, , remote, , owner]) => protocol === 'TCP' && remote.endsWith(':0') && owner === `${pid}`)
    .map(([, local]) => local);
}

const fieldsOf = (table) => table.split('\n').map((line) => line.trim().split(/\s+/));
