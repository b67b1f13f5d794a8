// Why a literal has no editor, or a change cannot be written.
import { UserError } from '../../../../kit/user-error.ts';

export function computed(): UserError {
  return new UserError({
    en: 'This is worked out by code, so there is no text here to draw on. Parts of it that are written out have buttons of their own.',
    ru: 'Это вычисляется кодом, поэтому рисовать здесь не на чем. У частей, записанных текстом, есть свои кнопки.',
  });
}

export function scattered(): UserError {
  return new UserError({
    en: 'This is split into strings in a way that the editor cannot keep. Write it as one string between backticks.',
    ru: 'Текст разбит на строки так, что редактор не сможет это сохранить. Запишите его одной строкой в обратных кавычках.',
  });
}

export function unknownNumber(): UserError {
  return new UserError({
    en: 'A number that goes with this is worked out by code. Write it as a plain number to use the editor.',
    ru: 'Одно из чисел здесь вычисляется кодом. Чтобы открыть редактор, запишите его просто числом.',
  });
}

export function sharedNumber(): UserError {
  return new UserError({
    en: 'That number is set elsewhere in the code, so change it there.',
    ru: 'Это число задано в другом месте кода, измените его там.',
  });
}

export function notInRawString(): UserError {
  return new UserError({
    en: 'A String.raw text cannot hold this tile here.',
    ru: 'В тексте String.raw эту плитку здесь записать нельзя.',
  });
}

/** The kit's own messages are in English. */
export function askKit<Result>(make: () => Result): Result {
  try {
    return make();
  } catch (error) {
    const { message } = error as Error;
    throw new UserError({ en: message, ru: `Так игра не запустится. ${message}` });
  }
}
