// Where the browser keeps the site, and the parts of hosted tables that it has fetched.

import { TABLES_VERSION } from "./build.js";

/** Other sites on the same host share the browser's caches, so ours begin with its address. */
export const PREFIX = `moara ${new URL(".", location.href)} `;

/** It outlasts new versions of the site, as long as the tables stay the same. */
export const TABLES_CACHE = `${PREFIX}tables ${TABLES_VERSION}`;

/** Marks an answer that the service worker had kept. */
export const KEPT_HEADER = "Moara-Kept";

/**
 * A cache holds only whole responses, so each part of a file gets an address of its own.
 * @param {string} url @param {string} range As the `Range` header has it.
 */
export const partKey = (url, range) => `${url}?${range}`;
