// A handler's field as one line of text, and back.
import type { HandlerField } from '../../hosts/model';
import { isRecord } from '../../base/json';

type Reading = { value: unknown; fault?: undefined } | { fault: string };

export function urlFault(text: string): string | undefined {
  return /^https?:\/\//.test(text) && URL.canParse(text)
    ? undefined
    : 'Enter a URL that starts with http:// or https://.';
}

export function fieldText(value: unknown): string {
  return typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
}

function readJson(text: string, fits: (value: unknown) => boolean, example: string): Reading {
  const fault = `Enter JSON such as ${example}.`;
  try {
    const value: unknown = JSON.parse(text);
    return fits(value) ? { value } : { fault };
  } catch {
    return { fault };
  }
}

const isText = (value: unknown): boolean => typeof value === 'string';

/** Empty text removes an optional field. */
export function readField({ name, shape, required }: HandlerField, text: string): Reading {
  if (text.trim() === '') return required ? { fault: `A ${name} is needed.` } : { value: undefined };
  switch (shape.type) {
    case 'number': {
      const value = Number(text);
      const inRange = value > (shape.above ?? -Infinity) && value >= (shape.min ?? -Infinity) && value < 2 ** 31;
      const fits = inRange && (!shape.integer || Number.isInteger(value));
      return fits ? { value } : { fault: `Enter a positive ${shape.integer ? 'whole ' : ''}number.` };
    }
    case 'boolean':
      return /^(true|false)$/.test(text) ? { value: text === 'true' } : { fault: 'Enter true or false.' };
    case 'array':
      return readJson(text, (value) => Array.isArray(value) && value.every(isText), '["one", "two"]');
    case 'object':
      return readJson(
        text,
        (value) => isRecord(value) && (!shape.others || Object.values(value).every(isText)),
        '{"name": "value"}',
      );
    default: {
      if (shape.type === 'string' && shape.values?.includes(text) === false)
        return { fault: `Enter ${shape.values.join(' or ')}.` };
      const fault = shape.type === 'string' && shape.format === 'url' && urlFault(text);
      return fault ? { fault } : { value: text };
    }
  }
}

/** The values to choose from, for a field that has only a few. */
export function choicesOf({ shape }: HandlerField): readonly string[] | undefined {
  if (shape.type === 'boolean') return ['true', 'false'];
  return shape.type === 'string' ? shape.values : undefined;
}
