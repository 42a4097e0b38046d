import { readFileSync } from "node:fs";
import { parentPort } from "node:worker_threads";

import { startSession } from "./session.js";

const take = startSession(
  (url) => readFileSync(url),
  (output) => parentPort?.postMessage(output),
);
parentPort?.on("message", take);
