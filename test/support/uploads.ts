// What the uploader's tests share.
import { onTestFinished, vi } from 'vitest';

/** An image whose pages all differ. On an AVR it marks 42 for ever. */
export function imageOf(length) {
  const image = Uint8Array.from({ length }, (_, address) => address * 7 + (address >> 7));
  // ldi r16, 42; out GPIOR0, r16; rjmp back
  image.set([0x0a, 0xe2, 0x0e, 0xbb, 0xfe, 0xcf].slice(0, length));
  return image;
}

export function useFakeClock() {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
}

/** Runs the fake clock until an upload is over. */
export async function finish(upload) {
  let isOver = false;
  Promise.allSettled([upload]).then(() => {
    isOver = true;
  });
  while (!isOver) await vi.advanceTimersByTimeAsync(10);
  return upload;
}
