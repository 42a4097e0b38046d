// scripts/npm-package.sh writes this file anew. Each URL is spelled out there, so that bundlers see it.

/** The WebAssembly and the data files, by name. @type {Record<string, URL>} */
export const FILES = {};
