import type { Context } from '../context';

export function showLog({ logs }: Context): void {
  logs.show();
}
