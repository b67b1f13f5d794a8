const VOLUME = 0.04;
/** Fading over a few milliseconds keeps notes from clicking. */
const FADE_SECONDS = 0.003;

/** The handheld's one square-wave voice. */
export class Beeper {
  private voice: { audio: AudioContext; oscillator: OscillatorNode; gain: GainNode } | undefined;
  private hertz = 0;

  constructor(signal: AbortSignal) {
    // Browsers start audio only inside a gesture.
    for (const type of ['keydown', 'pointerup']) addEventListener(type, () => this.wake(), { signal, capture: true });
    signal.addEventListener('abort', () => this.voice?.audio.close());
  }

  /** Sounds a note until the next call. 0 is silence. */
  play(hertz: number): void {
    if (!this.voice || hertz === this.hertz) return;
    this.hertz = hertz;
    const { audio, oscillator, gain } = this.voice;
    if (hertz > 0) oscillator.frequency.setValueAtTime(hertz, audio.currentTime);
    gain.gain.setTargetAtTime(hertz > 0 ? VOLUME : 0, audio.currentTime, FADE_SECONDS);
  }

  private wake(): void {
    if (!this.voice && 'AudioContext' in window) {
      const audio = new AudioContext();
      const oscillator = new OscillatorNode(audio, { type: 'square' });
      const gain = new GainNode(audio, { gain: 0 });
      oscillator.connect(gain).connect(audio.destination);
      oscillator.start();
      this.voice = { audio, oscillator, gain };
    }
    // It is refused only when the player has been unmounted meanwhile.
    if (this.voice?.audio.state !== 'running') this.voice?.audio.resume().catch(() => {});
  }
}
