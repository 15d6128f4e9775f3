import { t } from '@vscode/l10n';
import { parse } from 'lossless-json';
import { setTimeout as sleep } from 'node:timers/promises';
import { LakelabError } from '../common/errors';
import type { Row } from '../engine/protocol';
import type { SqlRun } from '../engine/run';
import { filledIn } from '../engine/statementText';
import type { Statement } from '../sql/split';
import { tidied } from '../sql/tokens';
import { cellOf, type Signature } from './cells';

/** Its numbers are kept as their text. */
interface Page {
  nextUri?: string;
  updateType?: string;
  columns?: { name: string; type: string; typeSignature: Signature }[];
  data?: unknown[][];
  error?: {
    message: string;
    errorName: string;
    errorLocation?: { lineNumber: string; columnNumber: string };
    failureInfo?: { stack?: string[] };
  };
}

/** The protocol has a client ask again after these. */
const BUSY = [429, 502, 503, 504];
const NODE_PATIENCE_MS = 30_000;

/** What USE and SET SESSION have chosen. Trino keeps none of it: each request says it again. */
export class TrinoSession {
  private readonly place = { Catalog: 'iceberg', Schema: 'default' };
  private readonly properties = new Map<string, string>();

  async run(statement: Statement, address: string, run: SqlRun): Promise<boolean> {
    const { jvm, emit, signal } = run;
    jvm.secrets.learn(statement.text);
    const sql = tidied(statement.text);
    await emit({ type: 'statement', line: statement.line, sql: jvm.secrets.hide(sql), engine: 'trino' });
    const startedAt = performance.now();
    let types: Signature[] | undefined;
    for await (const { columns, data, error, updateType } of this.pagesOnceReady(address, filledIn(sql, run), signal)) {
      if (error) throw failureOf(error, statement, run);
      // Such a statement's only row is a count, or TRUE.
      if (updateType) continue;
      if (columns && !types) {
        types = columns.map(({ typeSignature }) => typeSignature);
        await emit({ type: 'columns', columns: columns.map(({ name, type }) => ({ name, type })), isStreaming: false });
      }
      const rows = data?.map((values): Row => ['+I', ...values.map((value, at) => cellOf(value, types?.[at]))]);
      if (rows?.length) await emit({ type: 'rows', rows });
    }
    await emit({ type: 'done', elapsedMs: Math.round(performance.now() - startedAt) });
    return true;
  }

  /** For some seconds after its start, Trino has not heard that its own node has the catalog. Nothing has run by then. */
  private async *pagesOnceReady(address: string, sql: string, signal: AbortSignal): AsyncGenerator<Page> {
    const deadline = Date.now() + NODE_PATIENCE_MS;
    for (let isEarly = true; isEarly;) {
      for await (const page of this.pages(address, sql, signal)) {
        isEarly = page.error?.errorName === 'NO_NODES_AVAILABLE' && Date.now() < deadline;
        if (isEarly) await sleep(250, undefined, { signal });
        else yield page;
      }
    }
  }

  /** Leaving early cancels the query. */
  private async *pages(address: string, sql: string, signal: AbortSignal): AsyncGenerator<Page> {
    let page = await this.ask(`http://${address}/v1/statement`, { method: 'POST', body: sql, signal });
    try {
      for (yield page; page.nextUri; yield page) page = await this.ask(page.nextUri, { signal });
    } finally {
      if (page.nextUri) await fetch(page.nextUri, { method: 'DELETE', headers: this.headers }).catch(() => undefined);
    }
  }

  private async ask(url: string, request: RequestInit & { signal: AbortSignal }): Promise<Page> {
    const { signal } = request;
    const response = await fetch(url, { ...request, headers: this.headers }).catch(async (error: unknown) => {
      // If Trino has died, the signal is about to say how.
      await sleep(1000, undefined, { signal }).catch(() => signal.throwIfAborted());
      throw error;
    });
    const body = await response.text();
    if (BUSY.includes(response.status)) return sleep(100, undefined, { signal }).then(() => this.ask(url, request));
    if (!response.ok) throw new LakelabError('trino-failed', `Trino: ${body}`, { blame: 'input' });
    this.remember(response.headers);
    return parse(body, undefined, (digits) => digits) as Page;
  }

  private get headers(): Record<string, string> {
    return {
      'X-Trino-User': 'lakelab',
      'X-Trino-Catalog': this.place.Catalog,
      'X-Trino-Schema': this.place.Schema,
      'X-Trino-Session': [...this.properties.values()].join(','),
      // Else every timestamp is rounded to milliseconds.
      'X-Trino-Client-Capabilities': 'PARAMETRIC_DATETIME',
    };
  }

  private remember(headers: Headers): void {
    for (const part of ['Catalog', 'Schema'] as const)
      this.place[part] = headers.get(`X-Trino-Set-${part}`) ?? this.place[part];
    const property = headers.get('X-Trino-Set-Session');
    if (property) this.properties.set(property.split('=', 1)[0] ?? '', property);
    this.properties.delete(headers.get('X-Trino-Clear-Session') ?? '');
  }
}

function failureOf(error: NonNullable<Page['error']>, statement: Statement, { file, jvm }: SqlRun): LakelabError {
  const detail = error.failureInfo?.stack?.join('\n');
  const [line, column] = [Number(error.errorLocation?.lineNumber ?? 1), Number(error.errorLocation?.columnNumber ?? 1)];
  const place = { file, line: statement.line + line - 1, column: column + (line === 1 ? statement.column - 1 : 0) };
  const message = /no such table: iceberg_|catalog\.db.* does not exist/.test(JSON.stringify(error))
    ? t(
        'Trino has no Iceberg catalog yet. First create it in Flink, with {0}.',
        "'type' = 'iceberg', 'catalog-impl' = 'lakelab.iceberg.LocalCatalog', 'warehouse' = '${warehouse}/iceberg'",
      )
    : `Trino: ${jvm.secrets.hide(error.message.replace(/^line \d+:\d+: /, ''))}`;
  const code = error.errorName === 'SYNTAX_ERROR' ? 'invalid-sql' : 'statement-failed';
  return new LakelabError(code, message, { blame: 'input', place, detail });
}
