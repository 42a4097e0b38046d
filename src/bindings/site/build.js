// What is known only once the site is built. scripts/site.sh writes this file anew.

/** The size of each download, as stored. @type {Record<string, number>} */
export const SIZES = {};

/** Changes with the hosted tables, and is empty if there are none. @type {string} */
export const TABLES_VERSION = "";
