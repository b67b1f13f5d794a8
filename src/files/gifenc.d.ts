// The part of gifenc that we use. It ships no types.
declare module 'gifenc' {
  interface FrameOptions {
    palette?: readonly (readonly number[])[];
    /** Milliseconds. */
    delay?: number;
    colorDepth?: number;
    transparent?: boolean;
    transparentIndex?: number;
    dispose?: number;
  }

  interface Encoder {
    writeFrame(indexes: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
    bytesView(): Uint8Array;
  }

  const gifenc: { GIFEncoder(): Encoder };
  export default gifenc;
}
