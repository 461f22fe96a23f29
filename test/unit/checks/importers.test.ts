import assert from 'node:assert/strict';
import { relative } from 'node:path';
import fc from 'fast-check';
import { importedNames, withImporters } from '../../../hooks-runtime/checkers/tools/importers';
import { differingNames, textOutline } from '../../../hooks-runtime/checkers/tools/text-outline';
import { Scratch } from '../../support/scratch';

const LIB_PY = `"""Has a ( and a def."""
from base import (
    Shared,  # )
    Other as Alias,
)

LIMIT: int = 1


@cached
def typed(
    n: int = 2,
) -> int:
    return n + 3


def inferred():
    return 4


class Cart:
    def __init__(self) -> None:
        self.size = 5

    def total(self) -> int:
        return 6
`;
const LIB_TS = `export function typed(n: 1): void {}
const inner = 2, second = 3;
export { inner as outer, second };
export interface Cart {
  size: 4;
}
export default 5;
`;
const FILES = {
  'lib.py': LIB_PY,
  'star.py': 'from lib import *\n',
  'typed_user.py': 'from star import typed as t\n\ndef wrap():\n    return t()\n',
  'far.py': 'import typed_user\n\ntyped_user.wrap()\n',
  'cart_user.py': 'import lib\n\ncart = lib.Cart()\n',
  'alias_user.py': 'from lib import Alias, LIMIT, inferred\n',
  'stranger.py': 'def typed(): ...\n',
  'lib.ts': LIB_TS,
  'barrel.ts': `export * from './lib';\n`,
  'outer-user.ts': `import { outer as o } from './barrel';\nexport const copy = o;\n`,
  'far.ts': `import { copy } from './outer-user';\ncopy;\n`,
  'cart-user.ts': `import type { Cart } from './barrel';\n`,
};

async function affected(files: Record<string, string>, file: string, from: string, to: string) {
  const scratch = new Scratch({ files: { ...files, [file]: files[file].replace(from, to) } });
  const paths = Object.keys(files).map((name) => scratch.path(name));
  const project = { project: scratch.project, files: { list: () => paths }, reads: () => true };
  const found = await withImporters({ check: async () => [] }, project).affectedBy!([
    { file: scratch.path(file), text: files[file] },
  ]);
  return found.flatMap((path) => (path === scratch.path(file) ? [] : relative(scratch.project, path))).sort();
}

describe('the files that a change reaches, by their imports and names', () => {
  const changes: [file: string, from: string, to: string, reached: string][] = [
    ['lib.py', 'n + 3', 'n + 0', ''],
    ['lib.py', 'return 6', 'return 0  # A comment.', ''],
    ['lib.py', 'LIMIT', 'NEW = 0\nLIMIT', ''],
    ['lib.py', 'n: int = 2', 'n: str', 'far.py typed_user.py'],
    ['lib.py', '@cached\n', '', 'far.py typed_user.py'],
    ['lib.py', 'return 4', 'return ""', 'alias_user.py'],
    ['lib.py', 'size = 5', 'size = ""', 'cart_user.py'],
    ['lib.py', '    Other as Alias,\n', '', 'alias_user.py'],
    ['lib.py', 'int = 1', 'str = ""', 'alias_user.py'],
    ['star.py', 'from lib import *', 'pass', 'far.py typed_user.py'],
    ['lib.ts', 'inner = 2', 'inner = ""', 'barrel.ts far.ts outer-user.ts'],
    ['lib.ts', 'size: 4', 'size: ""', 'barrel.ts cart-user.ts'],
    ['lib.ts', 'default 5', 'default ""', 'barrel.ts cart-user.ts far.ts outer-user.ts'],
  ];
  for (const [file, from, to, reached] of changes) {
    it(`${file}: ${JSON.stringify(from)} to ${JSON.stringify(to)}`, async () => {
      assert.equal((await affected(FILES, file, from, to)).join(' '), reached);
    });
  }

  const PACKAGE = {
    'pkg/__init__.py': "from . import tree\nfrom .tree import Tree\n__all__ = ['Tree']\n",
    'pkg/tree.py': 'Key = int\n\nclass Tree: ...\n\ndef fold(key: Key) -> None: ...\n',
    'pkg/block.py': 'from . import Tree\n\nKey = str\n\ndef fold(key: Key) -> Tree: ...\n',
    'pkg/deep/up.py': 'from .. import Tree\n',
    'namesake.py': 'from pkg.block import fold\nfrom pkg import block\n\nblock.fold("")\n',
    'dotted.py': 'import pkg\n\npkg.tree.fold(1)\n',
    'compat.py': 'import pkg.tree as renamed\nassigned = renamed\n',
    'renamed.py': 'from compat import renamed\n\nrenamed.fold(1)\n',
    'assigned.py': 'from compat import assigned\n\nassigned.fold(1)\n',
    'nested.py': 'def f() -> None:\n    from pkg.tree import (  # (why)\n        fold,\n    )\n',
    'inline.py': 'if True: from pkg.tree import fold as f\n',
  };
  const inPackage: typeof changes = [
    ['pkg/tree.py', 'Key = int', 'Key = bytes', 'assigned.py dotted.py inline.py nested.py renamed.py'],
    ['pkg/block.py', 'Key = str', 'Key = bytes', 'namesake.py'],
    ['pkg/__init__.py', 'import Tree', 'import Tree as Wood', 'namesake.py pkg/block.py pkg/deep/up.py'],
    ['pkg/__init__.py', "['Tree']", "['Tree', 'Later']", ''],
  ];
  for (const [file, from, to, reached] of inPackage) {
    it(`keeps the names of modules apart, for ${file}: ${from} to ${to}`, async () => {
      assert.equal((await affected(PACKAGE, file, from, to)).join(' '), reached);
    });
  }

  it('has no cap on distant importers', async () => {
    const users = Array.from({ length: 1200 }, (_, index) => [`u${index}.py`, 'from star import typed\n']);
    const files = { 'lib.py': LIB_PY, 'star.py': FILES['star.py'], ...Object.fromEntries(users) };
    assert.equal((await affected(files, 'lib.py', 'n: int', 'n: str')).length, 1200);
  });

  it('reads any part of a file, and finds no change in other line ends', () => {
    const part = fc.tuple(fc.constantFrom('lib.py', 'lib.ts'), fc.nat(LIB_PY.length), fc.nat(LIB_PY.length));
    fc.assert(
      fc.property(part, ([file, start, end]) => {
        const text = FILES[file].slice(0, start) + FILES[file].slice(end);
        assert.deepEqual(differingNames(textOutline(file, text), textOutline(file, text.replaceAll('\n', '\r\n'))), []);
      }),
      { seed: 3, numRuns: 300 },
    );
  });

  it('reads imports that span lines', () => {
    assert.ok(importedNames('p/a.py', 'from shop import (\n    cart,\n    prices,\n)\n').includes('py:prices'));
    assert.deepEqual(importedNames('p/a.ts', "import {\n a,\n} from '@/lib/b.js';\nimport('..');"), [
      'js:b',
      'js:index',
    ]);
  });
});
