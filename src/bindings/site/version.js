// What the service worker keeps. scripts/site.sh writes this file anew, once all the others are built.

/** Changes with any of the files. @type {string} */
export const VERSION = "";

/** @type {string[]} */
export const FILES = [];
