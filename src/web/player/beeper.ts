const VOLUME = 0.04;
/** Fading over a few milliseconds keeps notes from clicking. */
const FADE_SECONDS = 0.003;

/** Browsers start audio only inside a gesture, so one player hands its voice on to the next. */
let voice: { audio: AudioContext; oscillator: OscillatorNode; gain: GainNode } | undefined;

/** The handheld's one square-wave voice. */
export class Beeper {
  private hertz = 0;

  constructor(signal: AbortSignal) {
    for (const type of ['keydown', 'pointerup']) addEventListener(type, () => this.wake(), { signal, capture: true });
    signal.addEventListener('abort', () => this.play(0));
  }

  /** Sounds a note until the next call. 0 is silence. */
  play(hertz: number): void {
    if (!voice || hertz === this.hertz) return;
    this.hertz = hertz;
    const { audio, oscillator, gain } = voice;
    if (hertz > 0) oscillator.frequency.setValueAtTime(hertz, audio.currentTime);
    gain.gain.setTargetAtTime(hertz > 0 ? VOLUME : 0, audio.currentTime, FADE_SECONDS);
  }

  private wake(): void {
    if (!voice && 'AudioContext' in window) {
      const audio = new AudioContext();
      const oscillator = new OscillatorNode(audio, { type: 'square' });
      const gain = new GainNode(audio, { gain: 0 });
      oscillator.connect(gain).connect(audio.destination);
      oscillator.start();
      voice = { audio, oscillator, gain };
    }
    // If it is refused, the next gesture tries again.
    if (voice?.audio.state !== 'running') voice?.audio.resume().catch(() => {});
  }
}
