// The device's own tilt. It uses orientation angles, because the signs of raw acceleration differ between phones.
import { CENTRE, type Vector } from './controller.ts';

/** In hundredths of m/s². */
const GRAVITY = 981;
const FIRST_READING_MS = 1500;
const RADIANS_PER_DEGREE = Math.PI / 180;

export type TiltRefusal = 'tiltInsecure' | 'tiltDenied' | 'tiltMissing';

/** Which way is down, as a unit vector: towards the device's right, its bottom and its back. */
export interface Down extends Vector {
  readonly z: number;
}

export function downOf(betaDegrees: number, gammaDegrees: number): Down {
  const beta = betaDegrees * RADIANS_PER_DEGREE;
  const gamma = gammaDegrees * RADIANS_PER_DEGREE;
  return { x: Math.cos(beta) * Math.sin(gamma), y: Math.sin(beta), z: Math.cos(beta) * Math.cos(gamma) };
}

/**
 * The tilt on a page that is turned by `screenDegrees`, where `level` counts as lying flat. It turns gravity by the
 * rotation that takes `level` to the back of the device, so a phone held upright steers as keenly as one on a table.
 */
export function tiltOf(down: Down, level: Down, screenDegrees: number): Vector {
  // Face down is the one pose from which no single rotation is the shortest.
  const along = (down.x * level.x + down.y * level.y) / Math.max(1 + level.z, 1e-6) + down.z;
  const x = (down.x - level.x * along) * GRAVITY;
  const y = (down.y - level.y * along) * GRAVITY;
  const cos = Math.cos(screenDegrees * RADIANS_PER_DEGREE);
  const sin = Math.sin(screenDegrees * RADIANS_PER_DEGREE);
  return { x: Math.round(x * cos + y * sin), y: Math.round(y * cos - x * sin) };
}

function screenAngle(): number {
  return screen.orientation?.angle ?? window.orientation ?? 0;
}

/** A phone that is tilted and never touched would dim and lock in the middle of a level. */
function keepScreenOn(signal: AbortSignal): void {
  const request = async (): Promise<void> => {
    // A hidden page or a low battery is refused, and play goes on without.
    const lock = await navigator.wakeLock?.request('screen').catch(() => undefined);
    if (signal.aborted) await lock?.release();
    else signal.addEventListener('abort', () => lock?.release());
  };
  document.addEventListener('visibilitychange', request, { signal });
  void request();
}

/** There is one sensor, so it stays on and keeps its level from one game to the next. */
class PhoneTilt {
  private down: Down | undefined;
  private level: Down | undefined;
  private levelAngle = 0;
  private listening: AbortController | undefined;

  get isOn(): boolean {
    return this.listening !== undefined;
  }

  /** Call it during a tap, the only time when a browser may ask for permission. Says why when there is no tilt. */
  async turnOn(): Promise<TiltRefusal | undefined> {
    if (!isSecureContext) return 'tiltInsecure';
    if (!('DeviceOrientationEvent' in window)) return 'tiltMissing';
    const sensor = DeviceOrientationEvent as { requestPermission?(): Promise<string> };
    if ((await sensor.requestPermission?.().catch(() => 'denied')) === 'denied') return 'tiltDenied';
    if (await this.listen()) return undefined;
    this.turnOff();
    return 'tiltMissing';
  }

  turnOff(): void {
    this.listening?.abort();
    this.listening = this.down = this.level = undefined;
  }

  /** Takes the way that the device is held now as level. */
  calibrate(): void {
    this.level = this.down;
    this.levelAngle = screenAngle();
  }

  read(): Vector {
    // Turning the page means a new grip, in which the old level would be a steep slope.
    if (this.levelAngle !== screenAngle()) this.calibrate();
    return this.down && this.level ? tiltOf(this.down, this.level, this.levelAngle) : CENTRE;
  }

  /** Resolves with whether a reading came. Desktops have the event, but send none or an empty one. */
  private listen(): Promise<boolean> {
    this.turnOff();
    this.listening = new AbortController();
    const { signal } = this.listening;
    return new Promise((resolve) => {
      setTimeout(() => resolve(false), FIRST_READING_MS);
      const onReading = ({ beta, gamma }: DeviceOrientationEvent): void => {
        if (beta === null || gamma === null) return;
        this.down = downOf(beta, gamma);
        if (!this.level) this.calibrate();
        resolve(true);
      };
      addEventListener('deviceorientation', onReading, { signal });
      keepScreenOn(signal);
    });
  }
}

export const phoneTilt = new PhoneTilt();
