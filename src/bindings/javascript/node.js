import { Worker } from "node:worker_threads";

import { EngineInWorker } from "./engine.js";

export class Engine extends EngineInWorker {
  constructor() {
    super((hear) => {
      // The program's own flags, such as --input-type, may not suit a worker.
      const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
      worker.on("message", hear);
      worker.on("error", (error) => hear({ failed: String(error) }));
      return {
        post: (input) => worker.postMessage(input),
        terminate: () => void worker.terminate(),
        keepAlive: (isAwaited) => (isAwaited ? worker.ref() : worker.unref()),
      };
    });
  }
}
