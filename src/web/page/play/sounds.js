// Quiet sounds for a move, a capture and the end of a game. They are made here, so there is nothing to load.

import { control } from "../core/dom.js";
import { onUpdate, settings, state } from "../core/store.js";
import { movesOf } from "../core/tree.js";

/** Each note's pitch in hertz, and its start and length in seconds. */
const SOUNDS = {
  move: [{ pitch: 330, start: 0, length: 0.07 }],
  capture: [
    { pitch: 330, start: 0, length: 0.07 },
    { pitch: 220, start: 0.08, length: 0.12 },
  ],
  end: [
    { pitch: 392, start: 0, length: 0.25 },
    { pitch: 523, start: 0.15, length: 0.4 },
  ],
};
const VOLUME = 0.12;

/** @type {AudioContext | undefined} */
let speaker;

/** @param {keyof typeof SOUNDS} name */
function sound(name) {
  // Before the first click a browser would hold the notes back, and then play them all at once.
  if (!settings.get().sound || !window.AudioContext || navigator.userActivation?.hasBeenActive === false) return;
  speaker ??= new AudioContext();
  speaker.resume().catch(() => {});
  for (const { pitch, start, length } of SOUNDS[name]) {
    const time = speaker.currentTime + start;
    const tone = new OscillatorNode(speaker, { type: "triangle", frequency: pitch });
    const volume = new GainNode(speaker);
    volume.gain.setValueAtTime(VOLUME, time).exponentialRampToValueAtTime(0.001, time + length);
    tone.connect(volume).connect(speaker.destination);
    tone.start(time);
    tone.stop(time + length);
  }
}

control("sound").addEventListener("change", () => settings.set({ sound: control("sound").checked }));

let heard = { id: "", plies: 0, result: "*" };

onUpdate(() => {
  const {
    id,
    sheet,
    summary: { plies, result },
  } = state.entry;
  if (id === heard.id && result !== "*" && heard.result === "*") sound("end");
  else if (id === heard.id && plies > heard.plies)
    sound(movesOf(sheet.moves).at(-1)?.includes("x") ? "capture" : "move");
  heard = { id, plies, result };
  control("sound").checked = settings.get().sound;
});
