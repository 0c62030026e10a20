// An ocarina's voice: nearly a pure sine, with a vibrato that grows as the breath settles.

const noteSeconds = 0.5;
const lastNoteSeconds = 1.25;

function blow(audio: AudioContext, pitch: number, start: number, seconds: number): void {
  const periodicWave = new PeriodicWave(audio, { imag: [0, 1, 0.04, 0.06] });
  const voice = new OscillatorNode(audio, { frequency: 440 * 2 ** ((pitch - 69) / 12), periodicWave });
  const vibrato = new OscillatorNode(audio, { frequency: 5.5 });
  const cents = new GainNode(audio, { gain: 0 });
  cents.gain.setValueAtTime(0, start + 0.15).linearRampToValueAtTime(9, start + 0.55);
  const breath = new GainNode(audio, { gain: 0 });
  breath.gain
    .setValueAtTime(0, start)
    .linearRampToValueAtTime(0.3, start + 0.04)
    .setValueAtTime(0.3, start + 0.75 * seconds)
    .linearRampToValueAtTime(0, start + seconds);

  vibrato.connect(cents).connect(voice.detune);
  voice.connect(breath).connect(audio.destination);
  for (const source of [voice, vibrato]) {
    source.start(start);
    source.stop(start + seconds);
  }
}

/**
 * Plays MIDI notes, telling `onNote` which one sounds, and undefined at the end. Gives the way to stop, or
 * nothing where the browser has no sound.
 */
export function play(pitches: number[], onNote: (index?: number) => void): (() => void) | undefined {
  if (!("AudioContext" in globalThis)) return undefined;
  const audio = new AudioContext();
  const last = pitches.length - 1;
  const timers = pitches.map((pitch, index) => {
    blow(audio, pitch, audio.currentTime + index * noteSeconds, index < last ? noteSeconds : lastNoteSeconds);
    return setTimeout(() => onNote(index), 1000 * index * noteSeconds);
  });
  const stop = () => {
    if (timers.length === 0) return;
    for (const timer of timers.splice(0)) clearTimeout(timer);
    void audio.close();
    onNote();
  };
  // Sound leaves the speaker a little after the clock says.
  timers.push(setTimeout(stop, 1000 * (last * noteSeconds + lastNoteSeconds) + 250));
  return stop;
}
