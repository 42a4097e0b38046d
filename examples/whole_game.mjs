// Lets the engine play a game against itself, through the JavaScript package. It runs in Node or a browser.

import { Engine } from "moara";

const engine = new Engine();

/** Sends a command, and gives the word after `answer`. @param {string} command @param {string} answer */
async function ask(command, answer) {
  engine.send(command);
  const lines = await engine.until(answer);
  return lines[lines.length - 1].split(" ")[1];
}

engine.send("setoption name Skill Level value 6");
const moves = [];
while ((await ask("query gameover", "response")) === "false") {
  const move = await ask("go nodes 2000", "bestmove");
  moves.push(move);
  engine.send(move);
}
console.log(moves.join(" "));
console.log(`result: ${await ask("query result", "response")} (${await ask("query reason", "response")})`);
engine.send("quit");
