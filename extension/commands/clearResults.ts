import type { Context } from '../context';

export function clearResults({ history }: Context): void {
  history.remove();
}
