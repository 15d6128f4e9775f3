// What the panel and its webview say to each other.

import type { Column, Row } from '../../../server/engine/protocol';
import type { View } from '../../../server/results/result';

export type EntryState = 'running' | 'done' | 'stopped' | 'failed';

export interface Summary {
  id: number;
  title: string;
  state: EntryState;
  duration: string;
  startsRun: boolean;
  effect?: string;
}

/** The rows in sight, and what it takes to draw the grid around them. */
export interface Page {
  columns: Column[];
  isStreaming: boolean;
  view: View;
  total: number;
  first: number;
  rows: Row[];
  partNotice?: string;
}

export interface Detail extends Summary {
  sql: string;
  place: string;
  status: string;
  notices: string[];
  /** What it did on disk, a line for each table. */
  effects: string[];
  hasWebUi: boolean;
  error?: { message: string; remedies: string[] };
  text?: string;
  page?: Page;
}

export interface Screen {
  entries: Summary[];
  selected?: Detail;
}

export interface Viewport {
  first: number;
  count: number;
  /** The user is watching the last rows, wherever they are by now. */
  followsEnd: boolean;
}

/** Inclusive, and counted in the columns on screen. */
export interface CellRange {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

export type Action =
  | { type: 'select' | 'stop' | 'reveal' | 'openWebUi' }
  | { type: 'scroll'; viewport: Viewport }
  | { type: 'arrange'; view: View }
  | { type: 'remedy' | 'openEffect'; index: number }
  | { type: 'copy'; range?: CellRange }
  | { type: 'export'; format: 'csv' | 'json' }
  | { type: 'openCell'; row: number; column: number };

export type Act = (action: Action) => void;

/** The answer to each is a Screen. An empty one asks for no more than that. */
export interface PanelMessage {
  id?: number;
  action?: Action;
}
