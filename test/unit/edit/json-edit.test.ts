import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import assert from 'node:assert/strict';
import { appendItem, appendItems, removeValue, setValue } from '../../../src/manifests/edit/json-edit';
import { laidOut } from '../../support/json-layouts';

describe('JSON edits', () => {
  const cases: [string, () => string, string][] = [
    ['removes the last item of a one-line array', () => removeValue('[1,2]', [1]), '[1]'],
    ['removes the last string of a one-line array', () => removeValue('["x","y"]', [1]), '["x"]'],
    ['removes a first item', () => removeValue('[\n  1,\n  2\n]', [0]), '[\n  2\n]'],
    ['removes an only key', () => removeValue('{\n  "a": 1\n}\n', ['a']), '{}\n'],
    ['removes every duplicate of a key', () => removeValue('{"a":1,"b":2,"a":3}', ['a']), '{"b":2}'],
    ['sets the last duplicate, which hosts read', () => setValue('{"a":1,"a":2}', ['a'], 3), '{"a":1,"a":3}'],
    [
      'follows tabs and CRLF',
      () => setValue('{\r\n\t"a": 1\r\n}', ['b'], [2]),
      '{\r\n\t"a": 1,\r\n\t"b": [\r\n\t\t2\r\n\t]\r\n}',
    ],
    ['starts a blank file', () => setValue('', ['a', 'b'], 1), '{\n  "a": {\n    "b": 1\n  }\n}\n'],
    ['appends several items on one line', () => appendItems('[1, 2]', [], [3, 4]), '[1, 2, 3, 4]'],
    [
      'appends several lines',
      () => appendItems('[\r\n\t1 // a\r\n]', [], [2, 3]),
      '[\r\n\t1, // a\r\n\t2,\r\n\t3\r\n]',
    ],
    ['replaces null on the way', () => appendItem('{"a":null}', ['a', 'b'], 1), '{"a":{"b":[1]}}'],
    [
      'leaves a comment with its entry',
      () => setValue('{\n  "a": 1 // why\n}', ['b'], 2),
      '{\n  "a": 1, // why\n  "b": 2\n}',
    ],
    ['keeps a comment in an empty object', () => setValue('{\n  // none\n}', ['b'], 2), '{\n  // none\n  "b": 2\n}'],
    [
      'keeps a comment before a removed entry',
      () => removeValue('{"a": 1, // why\n"b": 2}', ['b']),
      '{"a": 1 // why\n}',
    ],
    [
      'leaves numbers and escapes as written',
      () => setValue('{"a":1.0,"b":"\\u00e9"}', ['c'], 1),
      '{"a":1.0,"b":"\\u00e9","c":1}',
    ],
  ];
  for (const [name, edit, expected] of cases) it(name, () => assert.equal(edit(), expected));

  it('refuses broken text', () => assert.throws(() => setValue('{"a": }', ['b'], 1), /not valid JSON/));

  const document = fc.record({
    before: fc.jsonValue(),
    list: fc.array(fc.jsonValue(), { minLength: 1 }),
    after: fc.string(),
  });

  it('undoes an addition byte for byte, in any layout', () => {
    const property = fc.property(laidOut(document), fc.jsonValue(), (text, item) => {
      const { list } = JSON.parse(text);
      assert.equal(removeValue(appendItem(text, ['list'], item), ['list', list.length]), text);
      assert.equal(removeValue(setValue(text, ['added'], item), ['added']), text);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('removes any item and nothing else', () => {
    const property = fc.property(laidOut(document), fc.nat(), (text, pick) => {
      const expected = parse(text);
      const index = pick % expected.list.length;
      expected.list.splice(index, 1);
      const edited = removeValue(text, ['list', index]);
      assert.deepEqual(parse(edited), expected);
      assert.ok(edited.startsWith(text.slice(0, text.indexOf('"list"'))));
      assert.ok(edited.endsWith(text.slice(text.lastIndexOf('"after"'))));
    });
    fc.assert(property, { seed: 2, numRuns: 300 });
  });
});
