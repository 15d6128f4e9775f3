// These share most of their code, and so a bundle. Each is set up when it is called, so that none pays for the others.

import './localise';

export const check = () => import('./check');
export const dap = () => import('./dap');
export const explain = () => import('./explain');
export const lab = () => import('./lab');
export const lsp = () => import('../lsp/server');
export const newProject = () => import('./new');
export const run = () => import('./run');
export const setup = () => import('./checkSetup');
export const tour = () => import('./tour');
export const warm = () => import('./warm');
