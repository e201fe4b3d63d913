// A few soft notes, made on the spot, for players who have sound on.

// biome-ignore format: a tune a line; a note is its frequency, when it starts, and its length
const TUNES = {
  card: [[190, 0, 0.06]],
  refusal: [[150, 0, 0.1], [120, 0.1, 0.14]],
  found: [[784, 0, 0.12], [1047, 0.1, 0.25]],
  turn: [[587, 0, 0.15], [784, 0.13, 0.3]],
  win: [[523, 0, 0.2], [659, 0.14, 0.2], [784, 0.28, 0.2], [1047, 0.42, 0.6]],
};
/** @type {AudioContext | undefined} */
let audio;

// Safari lets sound start, and start again after an interruption, only during a tap or a key.
function wake() {
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}
if (document.documentElement.matches(".sound")) {
  for (const type of ["click", "pointerup", "keydown"])
    addEventListener(type, wake, { capture: true });
}

/** @param {keyof typeof TUNES} name */
export function sound(name) {
  if (audio?.state !== "running") return;
  for (const [frequency, after, length] of TUNES[name]) {
    const start = audio.currentTime + after;
    const note = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.18, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + length);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + length);
  }
}
