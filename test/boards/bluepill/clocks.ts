// The STM32F103's clock tree, and the time that passes on it.
import type { Device } from './cortex-m3.ts';
import { demand, unknownRegister } from './rules.ts';

const RCC = { CR: 0x00, CFGR: 0x04, APB2ENR: 0x18, APB1ENR: 0x1c };
const HSION = 1;
const HSIRDY = 2;
const HSEON = 1 << 16;
const HSERDY = 1 << 17;
const PLLON = 1 << 24;
const PLLRDY = 1 << 25;
const SW = 3;
const SW_PLL = 2;
const PPRE1 = 7 << 8;
const PPRE1_DIV2 = 4 << 8;
const PLLSRC = 1 << 16;
const PLLMUL = 15 << 18;
/** A flag stays clear for this many reads, so firmware that does not wait for it is caught. */
const READS_TO_SETTLE = 3;

export class Clocks implements Device {
  megahertz = 8;
  cycles = 0;
  nanoseconds = 0;
  /** The wait states in FLASH_ACR. */
  flashLatency = 0;
  apb1Enabled = 0;
  apb2Enabled = 0;
  private control = HSION | HSIRDY;
  private configuration = 0;
  private readsSinceChange = 0;

  constructor(private readonly hasCrystal: boolean) {}

  /** Six times half of the internal oscillator. */
  runFromPll(): void {
    this.control |= PLLON | PLLRDY;
    this.configuration = SW_PLL | (4 << 18);
    this.megahertz = 24;
  }

  advance(cycles: number): void {
    this.cycles += cycles;
    this.nanoseconds += (cycles * 1000) / this.megahertz;
  }

  read(offset: number): number {
    if (offset === RCC.CFGR) return this.configuration | ((this.configuration & SW) << 2);
    if (offset === RCC.APB1ENR) return this.apb1Enabled;
    if (offset === RCC.APB2ENR) return this.apb2Enabled;
    if (offset !== RCC.CR) unknownRegister('RCC', offset);
    if (++this.readsSinceChange > READS_TO_SETTLE) {
      if (this.control & HSEON && this.hasCrystal) this.control |= HSERDY;
      if (this.control & PLLON) this.control |= PLLRDY;
    }
    return this.control;
  }

  write(offset: number, value: number): void {
    if (offset === RCC.CR) this.writeControl(value);
    else if (offset === RCC.CFGR) this.writeConfiguration(value);
    else if (offset === RCC.APB1ENR) this.apb1Enabled = value;
    else if (offset === RCC.APB2ENR) this.apb2Enabled = value;
    else unknownRegister('RCC', offset);
  }

  private writeControl(value: number): void {
    demand((value & HSION) !== 0, 'the internal oscillator must stay on for flash');
    const needsCrystal = (value & PLLON) !== 0 && (this.configuration & PLLSRC) !== 0;
    demand(!needsCrystal || (this.control & HSERDY) !== 0, 'the PLL needs a running crystal');
    demand((value & PLLON) !== 0 || (this.configuration & SW) !== SW_PLL, 'the PLL stays on while it is in use');
    // Each ready flag is the bit above its switch.
    this.control = (value & (HSION | HSEON | PLLON)) | (this.control & (value << 1) & (HSIRDY | HSERDY | PLLRDY));
    this.readsSinceChange = 0;
  }

  private writeConfiguration(value: number): void {
    demand((value & ~(SW | (SW << 2) | PPRE1 | PLLSRC | PLLMUL)) === 0, 'only the modelled dividers may be used');
    const changesPll = ((value ^ this.configuration) & (PLLSRC | PLLMUL)) !== 0;
    demand(!changesPll || (this.control & PLLON) === 0, 'the PLL is set up only while it is off');
    this.configuration = value & ~(SW << 2);
    this.megahertz = 8;
    if ((value & SW) === 0) return;
    demand((value & SW) === SW_PLL && (this.control & PLLRDY) !== 0, 'the PLL must be locked before it is used');
    this.megahertz = (value & PLLSRC ? 8 : 4) * Math.min(((value & PLLMUL) >> 18) + 2, 16);
    demand(this.megahertz <= 72, 'the core runs at 72 MHz at most');
    demand(this.megahertz <= 36 || (value & PPRE1) === PPRE1_DIV2, 'APB1 runs at 36 MHz at most');
    demand(this.flashLatency >= Math.ceil(this.megahertz / 24) - 1, 'flash needs a wait state for each 24 MHz');
  }
}

const SYST = { CSR: 0x10, RVR: 0x14, CVR: 0x18 };
const RUN_AT_CORE_CLOCK = 5;

export class SysTick implements Device {
  private isRunning = false;
  private reload = 0;
  private clearedAt = 0;

  /** Time passes only in `beforeReading`, so instructions are free and every wait must come from this counter. */
  constructor(
    private readonly clocks: Clocks,
    private readonly beforeReading: () => void,
  ) {}

  read(offset: number): number {
    if (offset !== SYST.CVR) unknownRegister('the system control space', offset);
    demand(this.isRunning && this.reload > 0, 'SysTick must be running when it is read');
    this.beforeReading();
    return this.reload - ((this.clocks.cycles - this.clearedAt) % (this.reload + 1));
  }

  write(offset: number, value: number): void {
    if (offset === SYST.RVR) this.reload = value & 0xffffff;
    else if (offset === SYST.CVR) this.clearedAt = this.clocks.cycles;
    else if (offset === SYST.CSR) {
      demand(value === RUN_AT_CORE_CLOCK, 'SysTick runs at the core clock, without its interrupt');
      this.isRunning = true;
    } else unknownRegister('the system control space', offset);
  }
}

const TIM = { CR1: 0x00, EGR: 0x14, CCMR1: 0x18, CCER: 0x20, PSC: 0x28, ARR: 0x2c, CCR1: 0x34 };
const TIM2EN = 1;
const PWM_MODE_1 = 0x60;

/** Channel 1 of TIM2, as a square wave. */
export class ToneTimer implements Device {
  private readonly registers = new Map<number, number>();

  constructor(private readonly clocks: Clocks) {}

  get hertz(): number {
    const get = (offset: number): number => this.registers.get(offset) ?? 0;
    const isSounding = get(TIM.CR1) === 1 && get(TIM.CCER) === 1 && get(TIM.CCMR1) === PWM_MODE_1 && get(TIM.CCR1) > 0;
    return isSounding ? (this.clocks.megahertz * 1e6) / (get(TIM.PSC) + 1) / (get(TIM.ARR) + 1) : 0;
  }

  read(offset: number): number {
    return unknownRegister('TIM2', offset);
  }

  write(offset: number, value: number): void {
    demand((this.clocks.apb1Enabled & TIM2EN) !== 0, 'TIM2 needs its clock');
    demand(value <= 0xffff, 'the registers of TIM2 have 16 bits');
    if (!Object.values(TIM).includes(offset)) unknownRegister('TIM2', offset);
    this.registers.set(offset, value);
  }
}
