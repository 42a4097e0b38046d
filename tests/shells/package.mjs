// What the JavaScript package promises beyond the protocol. It runs in Node, and in a browser.

import { Engine } from "moara";

function assert(holds, what) {
  if (!holds) throw new Error(`${what}`);
}

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const numbers = (field, lines) => lines.flatMap((line) => line.match(` ${field} (\\d+)`)?.[1] ?? []).map(Number);

async function stopEndsAnySearch(engine) {
  for (const go of ["go infinite", "go depth 100", "go ponder"]) {
    engine.send(`position startpos moves d2 d6 f4 b4 g4 e4 d7 d5 c5 d1\n${go}`);
    await engine.until("info depth 4");
    engine.send("stop");
    assert(/^bestmove [a-g]\d/.test((await engine.until("bestmove")).at(-1)), go);
  }
  engine.send("perft 32");
  await pause(100);
  engine.send("stop");
  assert((await engine.receive()).includes("stopped"), "perft");
}

async function aSearchGoesOnAfterOtherCommands(engine) {
  engine.send("go infinite");
  const lines = await engine.until("info depth 4");
  engine.send("position fen W.BB.W.B/...W..../........ w 0,0\nprobe\necho end");
  lines.push(...(await engine.until("echo end")));
  assert(lines.join("\n").includes(" win 25\n"), lines);
  lines.push(...(await engine.until("info depth")));
  engine.send("stop");
  lines.push(...(await engine.until("bestmove")));
  const nodes = numbers("nodes", lines);
  assert(`${nodes}` === `${nodes.toSorted((a, b) => a - b)}`, nodes);
}

async function enginesShareNothing(engine) {
  const other = new Engine();
  other.send("setoption name Game value tictactoe\na1 b1 a2 b2\ngo depth 3");
  assert((await other.until("bestmove")).at(-1) === "bestmove a3", "tictactoe");
  other.send("go infinite");
  other.terminate();
  assert((await other.receive()) === null, "terminate");
  engine.send("ucinewgame\nfen");
  assert((await engine.receive()) === "......../......../........ w 9,9", "fen");
}

async function quitEndsASearchAndTheLines(engine) {
  engine.send("go depth 100\nquit");
  await engine.until("bestmove");
  assert((await engine.receive()) === null, "quit");
  assert((await engine.until("readyok").catch(String)).includes("has ended"), "until");
}

const engine = new Engine();
for (const check of [
  stopEndsAnySearch,
  aSearchGoesOnAfterOtherCommands,
  enginesShareNothing,
  quitEndsASearchAndTheLines,
]) {
  await check(engine);
}
// An engine that nobody waits for must not keep Node from ending.
new Engine().send("go infinite");
console.log("passed");
