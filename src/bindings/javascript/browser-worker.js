import { startSession } from "./session.js";

/** Enough for the largest file, 3 MB, on a slow line. */
const TIMEOUT_MILLISECONDS = 120_000;

/** @param {URL} url */
function read(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  request.timeout = TIMEOUT_MILLISECONDS;
  request.send();
  if (request.status !== 200) throw new Error(`${url} gives status ${request.status}`);
  // Hosts of single-page apps send their page in place of a missing file.
  if (request.getResponseHeader("Content-Type")?.startsWith("text/html")) throw new Error(`${url} gives a web page`);
  return new Uint8Array(/** @type {ArrayBuffer} */ (request.response));
}

const take = startSession(read, (output) => postMessage(output));
addEventListener("message", ({ data }) => take(data));
