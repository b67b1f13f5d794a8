// A second game for the image, with a top-level variable of its own.
import { type Context, defineGame, type Input, type Screen } from 'oledcade';

let count = 5;

export default defineGame({
  id: 'counter',
  title: 'Counter',
  create: () => ({
    update(input: Input, context: Context): void {
      if (input.pressed('a')) count++;
      if (input.pressed('end')) context.exit();
    },
    draw(screen: Screen): void {
      screen.number(count, 0, 0);
    },
  }),
});
