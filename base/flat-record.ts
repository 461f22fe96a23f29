import { isRecord } from './json';

/** What a zod schema and `flatRecord` have in common. */
export interface Schema<Value> {
  safeParse(value: unknown): { data?: Value };
}

type TypeName = 'string' | 'number' | 'boolean' | 'undefined';

/** A schema by `typeof` alone, for the records that every turn reads: building a zod schema costs a tenth of a run. */
export function flatRecord<Value>(types: Record<keyof Value, TypeName[]>): Schema<Value> {
  const fits = (value: Record<string, unknown>): boolean =>
    Object.entries<string[]>(types).every(([field, allowed]) => allowed.includes(typeof value[field]));
  return { safeParse: (value) => ({ data: isRecord(value) && fits(value) ? (value as Value) : undefined }) };
}

/** A record's one list. */
export function listField<Item>(field: string, isItem: (item: unknown) => item is Item): Schema<Item[]> {
  return {
    safeParse: (value) => {
      const list = isRecord(value) ? value[field] : undefined;
      return { data: Array.isArray(list) && list.every(isItem) ? list : undefined };
    },
  };
}
