// The JavaScript package on standard input and output, so that checks of the program can be run on it.

import process from "node:process";
import { createInterface } from "node:readline";

import { Engine } from "moara";

const engine = new Engine();
const input = createInterface({ input: process.stdin });
input.on("line", (line) => engine.send(line));
input.on("close", () => engine.endInput());
for await (const line of engine) console.log(line);
process.stdin.destroy();
