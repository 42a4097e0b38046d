// All of the page's traffic. The static site has its own version of this file, which asks a worker.

const BUSY = 503;

/**
 * The replies to a request, as they come. Aborting hangs up, which stops the work.
 * @param {object} request
 * @param {{file?: Blob, search?: boolean, signal?: AbortSignal}} options A search takes the engine, and time.
 * @returns {AsyncGenerator<any>}
 */
export async function* exchange(request, { file, signal }) {
  const json = JSON.stringify(request);
  const response = await fetch("api/board", { method: "POST", body: file ? new Blob([json, file]) : json, signal });
  if (!response.ok || !response.body) {
    return yield { refused: await response.text(), cause: { kind: response.status === BUSY ? "busy" : "bad_request" } };
  }
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) {
      signal?.throwIfAborted();
      yield JSON.parse(line);
    }
  }
}

/** The server has nothing to download. @type {(listener: (progress: ?{loaded: number, total: number}) => void) => void} */
export const onDownload = () => {};

/** @typedef {"noRanges" | "stalled" | "damaged" | "offline" | "notInstalled"} NoticeKind What the static site goes on without. */

/** The server has all that it needs. @type {(listener: (notice: {kind: NoticeKind}) => void) => void} */
export const onNotice = () => {};
