import { readFileSync } from 'node:fs';
import path from 'node:path';
import { newFolder } from './folders';

export const ZOO = readFileSync(path.join(__dirname, 'Zoo.java'), 'utf8');

/** Not in the folder of its package, as a lone file need not be. */
export const zooFile = path.join(newFolder({ 'Zoo.java': ZOO }), 'Zoo.java');

export const lineOf = (mark, source = ZOO) => source.split('\n').findIndex((line) => line.endsWith(`// @${mark}`)) + 1;
