import type { Row } from '../engine/protocol';
import { isExpired } from './failures';
import type { Gateway } from './gateway';
import { Operation } from './operation';
import { call, notAGateway } from './rest';

export const MODE = 'execution.runtime-mode';

const LONGEST_HEARTBEAT_MS = 60_000;
const UNITS_MS: [spelling: RegExp, milliseconds: number][] = [
  [/^(ms|milli|$)/, 1],
  [/^s/, 1000],
  [/^m/, 60_000],
];

/** The gateway's half of a session, which it forgets when it is restarted or hears nothing for a while. */
export class SessionHandle {
  /** The gateway's configuration, with what has been SET over it. */
  properties: Partial<Record<string, string>> = {};
  private heartbeat?: NodeJS.Timeout;

  private constructor(
    private readonly gateway: Gateway,
    private readonly path: string,
  ) {}

  static async open(gateway: Gateway, signal?: AbortSignal): Promise<SessionHandle> {
    const body = { sessionName: 'lakelab', properties: { [MODE]: 'batch' } };
    const reply = await call(gateway, 'POST', 'sessions', { body, signal });
    const handle = new SessionHandle(gateway, `sessions/${handleIn(reply, 'sessionHandle', gateway)}`);
    await handle.readProperties(signal);
    handle.keepAlive();
    return handle;
  }

  get isStreaming(): boolean {
    return this.properties[MODE]?.toLowerCase() !== 'batch';
  }

  async readProperties(signal?: AbortSignal): Promise<void> {
    const reply = (await call(this.gateway, 'GET', this.path, { signal })) as Partial<SessionHandle>;
    this.properties = reply.properties ?? {};
  }

  /** `executionConfig` holds for this statement only. */
  async submit(statement: string, executionConfig: object = {}, signal?: AbortSignal): Promise<Operation> {
    const body = { statement, executionConfig };
    const reply = await call(this.gateway, 'POST', `${this.path}/statements`, { body, signal });
    return new Operation(this.gateway, `${this.path}/operations/${handleIn(reply, 'operationHandle', this.gateway)}`);
  }

  /** For a statement with few rows, which the user is not shown. */
  async ask(statement: string, signal?: AbortSignal, executionConfig?: object): Promise<Row[]> {
    const operation = await this.submit(statement, executionConfig, signal);
    try {
      const all: Row[][] = [];
      for await (const rows of operation.rowsFrom(await operation.ready(signal), signal)) all.push(rows);
      return all.flat();
    } finally {
      void operation.close();
    }
  }

  /** Never rejects: a session that is not closed expires. */
  async close(signal?: AbortSignal): Promise<void> {
    clearInterval(this.heartbeat);
    await call(this.gateway, 'DELETE', this.path, { signal }).catch(() => undefined);
  }

  private keepAlive(): void {
    const [, count = '0', unit = ''] =
      /^(\d+)\s*(\w*)/.exec(this.properties['sql-gateway.session.idle-timeout'] ?? '') ?? [];
    const timeoutMs = Number(count) * (UNITS_MS.find(([spelling]) => spelling.test(unit.toLowerCase()))?.[1] ?? 0);
    const beat = () =>
      void call(this.gateway, 'POST', `${this.path}/heartbeat`).catch((error: unknown) => {
        if (isExpired(error)) clearInterval(this.heartbeat);
      });
    this.heartbeat = setInterval(beat, Math.min(timeoutMs / 3 || Infinity, LONGEST_HEARTBEAT_MS)).unref();
  }
}

function handleIn(reply: unknown, field: string, { url }: Gateway): string {
  const handle = (reply as Record<string, unknown>)[field];
  if (typeof handle === 'string' && /^[\w-]+$/.test(handle)) return handle;
  throw notAGateway(url);
}
