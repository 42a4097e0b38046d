// Keeps the whole site for use offline, where the browser allows that.

import { downloadAll } from "./downloads.js";
import { notify } from "./notices.js";

/** The board is drawn and can be played on, before the large files take up the line. */
const FIRST_WAIT_MILLISECONDS = 2000;
const LONGEST_WAIT_MILLISECONDS = 300_000;

let hasBegun = false;

async function install() {
  await downloadAll();
  const { installing } = await navigator.serviceWorker.register("service-worker.js");
  if (!installing) return;
  await new Promise((resolve) => installing.addEventListener("statechange", resolve));
  if (installing.state === "redundant") throw new Error("the service worker could not store the site");
}

/** Installs the site soon, and after a failure tries again, ever more slowly. */
export async function keepInstalling() {
  if (hasBegun || !navigator.serviceWorker || navigator.serviceWorker.controller) return;
  hasBegun = true;
  for (let wait = FIRST_WAIT_MILLISECONDS; ; wait = Math.min(2 * wait, LONGEST_WAIT_MILLISECONDS)) {
    await new Promise((resolve) => setTimeout(resolve, wait));
    try {
      return await install();
    } catch (error) {
      console.warn(error);
      notify("notInstalled");
    }
  }
}
