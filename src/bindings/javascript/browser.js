import { EngineInWorker } from "./engine.js";

export class Engine extends EngineInWorker {
  constructor() {
    super((hear) => {
      // Bundlers look for exactly this form.
      const worker = new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" });
      worker.addEventListener("message", ({ data }) => hear(data));
      worker.addEventListener("error", ({ message }) => hear({ failed: message ?? "its worker does not load" }));
      return { post: (input) => worker.postMessage(input), terminate: () => worker.terminate() };
    });
  }
}
