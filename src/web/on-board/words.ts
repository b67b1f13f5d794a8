// What the dialog says. The uploader has its own words, and the compiler's are in English only.
import type { Language } from '../../kit/words.ts';

const ENGLISH = {
  close: 'Close',
  whichBoard: 'Which board do you have?',
  boards: { uno: 'R3 or a clone', nano: 'Any bootloader', arduboy: 'No wiring' },
  display: 'Display',
  bus: "The display's pins",
  buses: { i2c: '4 pins (I2C)', spi: '6 or 7 pins (SPI)' },
  sensor: 'Tilt sensor',
  noSensor: 'None',
  otherPins: 'Use other pins',
  usualPins: 'Back to the usual pins',
  parts: {
    ...{ up: 'Up', down: 'Down', left: 'Left', right: 'Right', a: 'A', b: 'B', pause: 'Pause', end: 'End' },
    ...{ buzzer: 'Buzzer', cs: 'CS', dc: 'DC', reset: 'RESET' },
  },
  games: 'Which games go on?',
  noGames: 'Choose at least one game.',
  withOptions: 'Each has the options that it has in the arcade.',
  textOnly: 'It is made of text, and a board shows only pixels.',
  on: 'on',
  off: 'off',

  picture: 'The wiring. "The wiring in words" says the same.',
  inWords: 'The wiring in words',
  wiringHint:
    'Go by the names printed on a module, since their order varies, and check that it takes 5 V. Fit only the buttons that you need, with no resistors. The buzzer is a passive one.',
  to: 'to',
  toGround: 'One leg to GND, and the other:',
  noWiring: 'An Arduboy needs only its USB cable.',
  chords: 'In a game, Left with Right is Pause, and Up with Down is End.',

  cures: 'The picture or the tilt is wrong',
  testCard: 'Put the test card on in place of the game',
  testCardHint:
    'It has a frame on all four edges, one to four marks in the corners clockwise from the top left, a lamp for each button and a ball that rolls downhill. The virtual board shows it as it should be. Upload again after each change.',
  symptoms: [
    'Dark: check the wires. SDA and SCL are easily swapped. Then try another display in the list.',
    'Shifted, with noise at one edge: choose the 1.3″ display.',
    'Squashed, or every other row is dark: choose a display of the other height.',
  ],
  rotated: 'The picture is upside down',
  columnOffset: 'A side of the frame is missing: shift by',
  usualOffset: 'Usual',
  swapAxes: 'Tilting sideways rolls the ball up and down',
  invertX: 'Left and right are reversed',
  invertY: 'Up and down are reversed',
  holdLevel: 'Hold the board level and still for half a second after it starts.',

  upload: 'Upload to the board',
  download: 'Download firmware',
  downloadPackage: 'Download .arduboy',
  play: 'Play on a virtual board',
  noWebSerial:
    'This browser cannot reach a board. Open the page in Chrome or Edge on a computer, or download the firmware for another uploader.',
  notSecure:
    'A page can reach a board only over HTTPS or on localhost, in Chrome or Edge. Here you can download the firmware for another uploader.',
  bytes: (count: number) => `${count.toLocaleString('en')}\u00a0B`,
  compiling: 'Compiling…',
  ready: (title: string, board: string, used: string, room: string) =>
    `${title}: ready for the ${board}, ${used} of ${room}.`,
  caution: 'But a trial run on an Uno found this:',
  downloaded: (file: string, board: string) => `Downloaded ${file} for the ${board}.`,
  withAvrdude: "To upload it, put your board's port in place of PORT:",
  otherBaud: 'If the Nano does not answer, use 115200 in place of 57600.',
  notForNano: 'It is too large for a Nano, and would lock one out of its bootloader.',
  unoOnly: 'My board is an Uno, not a Nano',
  confirmUno:
    'This firmware would lock a Nano out of its bootloader. Confirm that your board is an Uno, and upload again.',

  choosePort: "Choose your board's port in the browser's list.",
  noPort: 'No port was chosen.',
  findUno:
    "Plug the board in, upload again and choose the port that appears in the list. If none does, try another cable, since some only charge, or install the driver of the board's USB chip, usually a CH340.",
  findArduboy:
    'If it is not in the list of ports, keep the list open, switch the Arduboy off, and switch it on with Up held down, or press its reset button.',
  portsBlocked:
    "The browser does not let this page use a port. Allow serial ports in the site's settings, or download the firmware.",
  connecting: 'Looking for the board…',
  waiting:
    "Press the Arduboy's reset button. If nothing happens, choose its port again: it comes back as a new device.",
  chooseAgain: 'Choose the port again',
  writing: 'Writing. Leave the cable in…',
  checking: 'Checking what was written…',
  uploaded: 'Done! It is running on your board.',
  cardUploaded: 'The test card is on your board. Change what is wrong and upload again.',
  wrongPicture: 'Wrong picture? Try the test card',
  backToGame: 'It looks right: back to the game',

  textGame:
    'This game is made of text, and a board shows only pixels. Draw it with defineGame and a Screen to put it on one.',
  otherDisplay: 'Choose another display.',
  otherBoard: 'Choose another board.',
  flash: 'flash',
  RAM: 'RAM',
  tooLarge: (board: string, memory: string, needed: string, room: string) =>
    `This does not fit the ${board}: it needs ${needed} of ${memory}, and there is room for ${room}.`,
  cut: {
    flash: 'Use fewer or smaller sprites and tables, and put repeated code in one function.',
    RAM: 'Use shorter arrays and narrower types. What never changes takes no RAM.',
  },
  biggest: 'The biggest parts:',
  cutGames: 'Leave out a game.',
  orCutGames: 'Or leave out a game.',
  tooManyLevels: (board: string, levels: number, fitting: number) =>
    `The ${board} has room for ${fitting} of these ${levels} levels. Use fewer.`,
  refused: 'A board cannot run this game until its code is mended:',
  andMore: (count: number) => `…and ${count} more.`,
  noCompiler: 'The compiler could not be fetched. Connect to the network and try again.',

  back: '← Back',
  reset: 'Reset',
  arrowsTilt: 'The arrows tilt the board',
  virtual: (board: string) => `Virtual ${board}`,
  virtualHint: 'This is the very firmware that a board gets, on an emulated chip and display. Esc is its End button.',
};

export type BoardWords = typeof ENGLISH;

const RUSSIAN: BoardWords = {
  close: 'Закрыть',
  whichBoard: 'Какая у вас плата?',
  boards: { uno: 'R3 или клон', nano: 'Любой загрузчик', arduboy: 'Без проводов' },
  display: 'Экран',
  bus: 'Выводы экрана',
  buses: { i2c: '4 вывода (I2C)', spi: '6 или 7 (SPI)' },
  sensor: 'Датчик наклона',
  noSensor: 'Нет',
  otherPins: 'Выбрать другие выводы',
  usualPins: 'Вернуть обычные выводы',
  parts: {
    ...{ up: 'Вверх', down: 'Вниз', left: 'Влево', right: 'Вправо', a: 'A', b: 'B', pause: 'Пауза', end: 'Конец' },
    ...{ buzzer: 'Зуммер', cs: 'CS', dc: 'DC', reset: 'RESET' },
  },
  games: 'Какие игры загрузить?',
  noGames: 'Выберите хотя бы одну игру.',
  withOptions: 'У каждой будут те же параметры, что и в аркаде.',
  textOnly: 'Она текстовая, а плата показывает только пиксели.',
  on: 'вкл.',
  off: 'выкл.',

  picture: 'Схема подключения. То же самое есть в разделе «Схема словами».',
  inWords: 'Схема словами',
  wiringHint:
    'Смотрите на подписи на модуле: порядок выводов бывает разным. Проверьте, что он рассчитан на 5 В. Кнопки ставьте только нужные, без резисторов. Зуммер нужен пассивный.',
  to: 'к',
  toGround: 'Одна ножка к GND, а другая:',
  noWiring: 'Для Arduboy нужен только кабель USB.',
  chords: 'В игре «влево» вместе с «вправо» — пауза, а «вверх» вместе с «вниз» — конец.',

  cures: 'Картинка или наклон неправильные',
  testCard: 'Загрузить тест экрана вместо игры',
  testCardHint:
    'В нём рамка по всем четырём краям, от одной до четырёх меток в углах по часовой стрелке с левого верхнего, лампа для каждой кнопки и шарик, который катится под уклон. Виртуальная плата покажет, как должно быть. После каждого изменения загружайте заново.',
  symptoms: [
    'Темно: проверьте провода, SDA и SCL легко перепутать. Потом попробуйте другой экран из списка.',
    'Сдвиг и шум у края: выберите экран 1.3″.',
    'Картинка сплющена или строки горят через одну: выберите экран другой высоты.',
  ],
  rotated: 'Картинка вверх ногами',
  columnOffset: 'Не видно края рамки: сдвинуть на',
  usualOffset: 'Как обычно',
  swapAxes: 'При наклоне вбок шарик катится вверх и вниз',
  invertX: 'Лево и право перепутаны',
  invertY: 'Верх и низ перепутаны',
  holdLevel: 'Первые полсекунды после запуска держите плату ровно и неподвижно.',

  upload: 'Загрузить в плату',
  download: 'Скачать прошивку',
  downloadPackage: 'Скачать .arduboy',
  play: 'Виртуальная плата',
  noWebSerial:
    'Этот браузер не умеет работать с платой. Откройте страницу в Chrome или Edge на компьютере или скачайте прошивку для другой программы.',
  notSecure:
    'Работать с платой страница может только по HTTPS или на localhost, в Chrome или Edge. Здесь можно скачать прошивку для другой программы.',
  bytes: (count) => `${count.toLocaleString('ru')}\u00a0Б`,
  compiling: 'Компиляция…',
  ready: (title, board, used, room) => `${title}: прошивка для ${board} готова, ${used} из ${room}.`,
  caution: 'Но пробный запуск на Uno нашёл вот что:',
  downloaded: (file, board) => `Скачан файл ${file} для ${board}.`,
  withAvrdude: 'Чтобы загрузить его, подставьте порт платы вместо PORT:',
  otherBaud: 'Если Nano не отвечает, замените 57600 на 115200.',
  notForNano: 'Для Nano она велика и закрыла бы доступ к её загрузчику.',
  unoOnly: 'У меня Uno, а не Nano',
  confirmUno: 'На Nano эта прошивка закрыла бы доступ к загрузчику. Подтвердите, что у вас Uno, и загрузите снова.',

  choosePort: 'Выберите порт платы в списке, который открыл браузер.',
  noPort: 'Порт не выбран.',
  findUno:
    'Подключите плату, повторите загрузку и выберите порт, который появится в списке. Если его нет, смените кабель (некоторые только заряжают) или установите драйвер USB-микросхемы платы, обычно CH340.',
  findArduboy:
    'Если его нет в списке портов, не закрывайте список: выключите Arduboy и включите, удерживая «вверх», или нажмите кнопку сброса.',
  portsBlocked:
    'Браузер не даёт этой странице доступа к портам. Разрешите последовательные порты в настройках сайта или скачайте прошивку.',
  connecting: 'Поиск платы…',
  waiting:
    'Нажмите кнопку сброса Arduboy. Если ничего не происходит, выберите порт ещё раз: он появляется как новое устройство.',
  chooseAgain: 'Выбрать порт ещё раз',
  writing: 'Идёт запись. Не вынимайте кабель…',
  checking: 'Проверка записанного…',
  uploaded: 'Готово! Игра работает на вашей плате.',
  cardUploaded: 'Тест экрана на плате. Отметьте, что не так, и загрузите снова.',
  wrongPicture: 'Картинка не та? Загрузите тест',
  backToGame: 'Всё верно: вернуться к игре',

  textGame:
    'Эта игра текстовая, а плата показывает только пиксели. Для платы её нужно нарисовать через defineGame и Screen.',
  otherDisplay: 'Выберите другой экран.',
  otherBoard: 'Выберите другую плату.',
  flash: 'флеш-памяти',
  RAM: 'ОЗУ',
  tooLarge: (board, memory, needed, room) => `В ${board} это не помещается: нужно ${needed} ${memory}, а есть ${room}.`,
  cut: {
    flash: 'Уберите или уменьшите спрайты и таблицы, а повторяющийся код вынесите в функцию.',
    RAM: 'Сократите массивы и возьмите типы поуже. То, что не меняется, ОЗУ не занимает.',
  },
  biggest: 'Больше всего занимают:',
  cutGames: 'Уберите одну из игр.',
  orCutGames: 'Или уберите одну из игр.',
  tooManyLevels: (board, levels, fitting) => `В ${board} помещается уровней: ${fitting} из ${levels}. Уберите лишние.`,
  refused: 'Плата не сможет запустить игру, пока код не исправлен:',
  andMore: (count) => `…и ещё ${count}.`,
  noCompiler: 'Компилятор не загрузился. Подключитесь к сети и повторите.',

  back: '← Назад',
  reset: 'Сброс',
  arrowsTilt: 'Стрелки наклоняют плату',
  virtual: (board) => `Виртуальная ${board}`,
  virtualHint:
    'Это та же прошивка, что попадёт в плату, на эмуляторе микроконтроллера и экрана. Esc — её кнопка «Конец».',
};

export const BOARD_WORDS: Readonly<Record<Language, BoardWords>> = { en: ENGLISH, ru: RUSSIAN };
