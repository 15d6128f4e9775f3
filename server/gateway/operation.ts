import { setTimeout as sleep } from 'node:timers/promises';
import type { Row } from '../engine/protocol';
import type { Gateway } from './gateway';
import { decodePage, type Page } from './page';
import { call, notAGateway } from './rest';

const [SHORTEST_PAUSE_MS, LONGEST_PAUSE_MS] = [4, 250];

/** One statement that the gateway has accepted. Whoever has it must close it. */
export class Operation {
  private token?: string = '0';

  constructor(
    private readonly gateway: Gateway,
    private readonly path: string,
  ) {}

  /** Waits until the statement has been carried out, or a query has its job. */
  ready(signal?: AbortSignal): Promise<Page> {
    return this.fetchUntil(({ isReady }) => isReady, signal);
  }

  /** The rows of the first page, and then the rest. A page is fetched only when the last has been taken. */
  async *rowsFrom(first: Page, signal?: AbortSignal): AsyncGenerator<Row[]> {
    if (first.rows.length > 0) yield first.rows;
    while (this.token !== undefined) {
      const { rows } = await this.fetchUntil((page) => page.rows.length > 0 || page.next === undefined, signal);
      if (rows.length > 0) yield rows;
    }
  }

  /** Also cancels a query's job. Never rejects: what is left goes with its session. */
  async close(): Promise<void> {
    await call(this.gateway, 'DELETE', `${this.path}/close`).catch(() => undefined);
  }

  /** The gateway answers at once, with or without news. Each pause is a twentieth of the wait so far. */
  private async fetchUntil(isNews: (page: Page) => boolean, signal?: AbortSignal): Promise<Page> {
    for (const startedAt = performance.now(); ;) {
      const path = `${this.path}/result/${this.token ?? ''}?rowFormat=PLAIN_TEXT`;
      const page = decodePage(await call(this.gateway, 'GET', path, { signal }));
      if (!page) throw notAGateway(this.gateway.url);
      this.token = page.next;
      if (isNews(page)) return page;
      const pause = Math.min(Math.max((performance.now() - startedAt) / 20, SHORTEST_PAUSE_MS), LONGEST_PAUSE_MS);
      await sleep(pause, undefined, { signal });
    }
  }
}
