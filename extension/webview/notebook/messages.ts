// What a notebook's outputs and the extension say to each other.

import type { Detail, PanelMessage } from '../results/messages';

/** Of one run of one cell. */
export interface CellScreen {
  run: number;
  details: Detail[];
}

export interface CellMessage extends PanelMessage {
  run: number;
}
