import type { Context } from '../context';

export const nextStop = ({ guide }: Context): Promise<void> => guide.next();
export const previousStop = ({ guide }: Context): Promise<void> => guide.previous();
export const leaveTour = ({ guide }: Context): void => guide.leave();
