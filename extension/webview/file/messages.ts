// What a decoded file's page and the extension say to each other.

import type { Action, Page } from '../results/messages';

export interface FileScreen {
  title: string;
  table: string;
  purpose: string;
  writer?: string;
  notes: string[];
  problems: string[];
  status: string;
  page?: Page;
}

/** The answer to each is a FileScreen. */
export type FileAction = Action | { type: 'ready' | 'openWriter' | 'openTable' };
