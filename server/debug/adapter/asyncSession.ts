import {
  DebugSession,
  ProgressEndEvent,
  ProgressStartEvent,
  ProgressUpdateEvent,
  Response,
} from '@vscode/debugadapter';
import type { DebugProtocol as Dap } from '@vscode/debugprotocol';
import { t } from '@vscode/l10n';
import { randomUUID } from 'node:crypto';
import { asLakelabError } from '../../common/errors';
import type { Task } from '../../common/task';

/** Each gives the body of its response. `after` defers an event until that response is sent. */
export type Handlers = Record<string, (args: never, after: (send: () => void) => void) => unknown>;

/** The commands whose failure the user is waiting to hear of. */
const SHOWS_FAILURE = ['launch', 'attach', 'restart'];

/** A DebugSession whose requests are async functions. */
export abstract class AsyncSession extends DebugSession {
  protected abstract readonly handlers: Handlers;
  protected client: Dap.InitializeRequestArguments = { adapterID: 'lakelab' };

  protected override dispatchRequest(request: Dap.Request): void {
    void this.answer(request);
  }

  /** Shows what the work reports, if the client can. */
  protected async withProgress<T>(signal: AbortSignal, work: (task: Task) => Promise<T>): Promise<T> {
    let id: string | undefined;
    let isOver = !this.client.supportsProgressReporting;
    const report = (text: string) => {
      if (isOver) return;
      this.sendEvent(
        id ? new ProgressUpdateEvent(id, text) : new ProgressStartEvent((id = randomUUID()), 'Lakelab', text),
      );
    };
    try {
      return await work({ signal, report });
    } finally {
      isOver = true;
      if (id) this.sendEvent(new ProgressEndEvent(id));
    }
  }

  private async answer(request: Dap.Request): Promise<void> {
    const response: Dap.Response = new Response(request);
    const deferred: (() => void)[] = [];
    try {
      const handler = Object.hasOwn(this.handlers, request.command) && this.handlers[request.command];
      if (!handler) throw new Error(t('Lakelab does not support the request "{0}".', request.command));
      response.body = await handler((request.arguments ?? {}) as never, (send) => deferred.push(send));
    } catch (error) {
      const { message } = asLakelabError(error);
      const details = {
        id: 1,
        format: '{message}',
        variables: { message },
        showUser: SHOWS_FAILURE.includes(request.command),
      };
      Object.assign(response, { success: false, message, body: { error: details } });
    }
    this.sendResponse(response);
    for (const send of deferred) send();
  }
}
