// Writes a letter and digits that its font lacks, which only a checked run refuses.
import { defineGame, font, frames, type Screen } from '../../../src/kit/index.ts';

const BLOCKS = font('a?1', frames('# ### ##\n# #.# .#'));

class Lacking {
  private ticks = 0;

  update(): void {
    this.ticks++;
  }

  draw(screen: Screen): void {
    screen.font(BLOCKS);
    screen.label('AZA', this.ticks, this.ticks, 0);
  }
}

export default defineGame({ id: 'lacking', title: 'Lacking', create: () => new Lacking() });
