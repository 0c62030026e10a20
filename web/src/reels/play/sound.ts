// The machine's sounds, made on the spot. A browser without Web Audio plays in silence.
let audio: { context: AudioContext; volume: GainNode } | undefined;
let audible = false;

export function setAudible(on: boolean): void {
  audible = on;
  if (audio) audio.volume.gain.value = on ? 1 : 0;
}

/** Browsers let sound start only from a press. */
export function wakeSound(): void {
  if (!audible) return;
  try {
    if (!audio) {
      const context = new AudioContext();
      audio = { context, volume: context.createGain() };
      audio.volume.connect(context.destination);
    }
    audio.context.resume().catch(() => undefined);
  } catch {
    audio = undefined;
  }
}

function tone(hertz: number, seconds: number, loudness: number, delay = 0): void {
  if (!audio || !audible) return;
  const { context, volume } = audio;
  const start = context.currentTime + delay;
  const oscillator = context.createOscillator();
  const envelope = context.createGain();
  oscillator.type = "triangle";
  oscillator.frequency.value = hertz;
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(loudness, start + 0.004);
  envelope.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
  oscillator.connect(envelope).connect(volume);
  oscillator.start(start);
  oscillator.stop(start + seconds);
}

export const tick = () => tone(880, 0.03, 0.04);
export const thud = () => tone(150, 0.16, 0.25);

/** Only a gain is celebrated. */
export function chime(gained: boolean): void {
  const notes = gained ? [523.25, 659.25, 783.99, 1046.5] : [329.63];
  notes.forEach((hertz, index) => tone(hertz, 0.4, 0.1, 0.12 + 0.09 * index));
}
