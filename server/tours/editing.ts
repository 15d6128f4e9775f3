import { applyEdits, modify } from 'jsonc-parser';
import { LINE_END } from '../common/text';
import type { TourFile } from './format';

export const TOUR_SUFFIX = '.tour.json';

export function newTour(title: string, script: string): string {
  const tour: TourFile = { title, script: script.trimEnd().split(LINE_END), stops: [] };
  return `${JSON.stringify(tour, undefined, 2)}\n`;
}

/** Keeps the comments and the layout of the rest. */
export function withStop(text: string, stop: TourFile['stops'][number]): string {
  const formattingOptions = { insertSpaces: !/^\t/m.test(text), tabSize: 2 };
  return applyEdits(text, modify(text, ['stops', -1], stop, { formattingOptions }));
}
