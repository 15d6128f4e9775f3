// What a notebook's outputs and the extension say to each other.

import type { Detail, PanelMessage } from '../results/messages';

/** Of one run of one cell. */
export interface CellScreen {
  run: number;
  details: Detail[];
}

/** The renderer has no page of its own to find them in, so it asks as it starts. */
export const ASK_FOR_TRANSLATIONS = 'translations';

export interface Translations {
  translations: Record<string, string>;
}

export interface CellMessage extends PanelMessage {
  run: number;
}
