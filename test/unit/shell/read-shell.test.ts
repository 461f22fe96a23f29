import fc from 'fast-check';
import assert from 'node:assert/strict';
import { resolve } from 'node:path';
import { readArguments, readGit, readShell } from '../../../base/shell/shell.bundle';

const read = (text) => readShell(text, { cwd: resolve('/p'), env: { HOME: '/home/u' } });
const lines = (text) =>
  read(text)
    .commands.filter((command) => command.program && !command.expanded)
    .map((command) => [command.name, ...command.args.map((arg) => arg.value ?? '?')].join(' '));
const named = (text, name) => read(text).commands.find((command) => command.name === name)!;

describe('shell reader', () => {
  const commands = {
    'a && b || c; d\ne | f &': ['a', 'b', 'c', 'd', 'e', 'f'],
    'a "$(b `c`)" <(d)': ['c', 'b ?', 'd', 'a ? ?'],
    'if a; then b; else c; fi; while d; do e; done; case x in x) f;; esac': ['a', 'b', 'c', 'd', 'e', 'f'],
    'A=1 sudo -u me env B=2 timeout -k 1 5 /usr/bin/git status': ['git status'],
    'npx -y prettier -w . && uv run --with x pytest -q': ['prettier -w .', 'pytest -q'],
    'command -v git': ['command -v git'],
    'ls | xargs -I{} cp {} out': ['ls', 'cp ? out'],
    [`bash -lc 'a; sh -c "b \\$1" _ x'`]: ['a', 'b x'],
    'eval "a" b': ['a b'],
    "bash <<'E'\na\nE": ['a'],
    'echo "a b" | sh': ['echo a b', 'a b'],
    "cat <<'E'\na; $(b)\nE": ['cat'],
    'cat <<E\na; $(b)\nE': ['b', 'cat'],
    'echo "a; b" \'$(c)\' # d': ['echo a; b $(c)'],
    'D=~/x; C="a -r"; $C "$D/y" ${HOME} $NONE': ['a -r /home/u/x/y /home/u ?'],
    'a x.{b,c} "~" \\~': ['a x.b x.c ~ ~'],
    'for f in x y; do a $f; done': ['a x', 'a y'],
    'f() { a "$1"; f; }; g() { b; }; f x': ['a x', 'f'],
    'find . -exec a {} \\;': ['find . -exec a {} ;', 'a ?'],
    'a "$(cat <<\'E\'\ntext\nE\n)"': ['cat', 'a text'],
    '"$ROOT"/bin/a; [[ -n $(b) ]]': ['a', 'b'],
  };
  for (const [text, expected] of Object.entries(commands)) {
    it(`lists the commands of ${JSON.stringify(text)}`, () => assert.deepEqual(lines(text), expected));
  }

  it('follows the working folder', () => {
    const folders = {
      'cd x && cd ../y; t': '/p/y',
      '(cd x); cd y | a; t': '/p',
      'pushd x; popd; t': '/p',
      'cd x; cd -; t': '/p',
      'cd; t': '/home/u',
      'env -C x sh -c t': '/p/x',
      'cd "$NONE"; t': undefined,
    };
    for (const [text, cwd] of Object.entries(folders)) assert.equal(named(text, 't').cwd, cwd && resolve(cwd), text);
  });

  it("says what the text's exit status tells of a command", () => {
    const links = {
      same: ['t', 'cd x && t 2>&1', 'a; (t)', 'sh -c "a | t"', 'time t'],
      success: ['t && a', 'set -e; t; a', 'set -euo pipefail; t | a', 'bash -o pipefail -c "t | a"'],
      masked: ['t | a', 't || a', 'a || t', 't; a', 't &', '! t', 'a $(t)', 'if t; then a; fi', 'sh -c t | a'],
    };
    for (const [status, texts] of Object.entries(links)) {
      for (const text of texts) assert.equal(named(text, 't').status, status, text);
    }
  });

  it('gives offsets, quoting and redirects, also inside sh -c', () => {
    const text = `sh -c 'a $X/"$Y" <in >out 2>&1'`;
    const { args, redirects } = named(text, 'a');
    assert.deepEqual(
      args[0].parts.map((part) => [text.slice(part.start, part.end), part.quote, part.name]),
      [
        ['$X', 'none', 'X'],
        ['/', 'none', undefined],
        ['$Y', 'double', 'Y'],
      ],
    );
    assert.deepEqual(
      redirects.map(({ kind }) => kind),
      ['read', 'write', 'descriptor'],
    );
  });

  it("reads git's global options and a subcommand's own", () => {
    const git = readGit(named('git -C a -C b -c core.hooksPath=x --no-pager commit -am "-n" -- f', 'git'))!;
    assert.deepEqual(
      [git.subcommand, git.cwd, [...git.config]],
      ['commit', resolve('/p/a/b'), [['core.hookspath', 'x']]],
    );
    const parsed = readArguments(git.args, '-m');
    assert.deepEqual([parsed.has('-a'), parsed.has('-n'), parsed.afterDashes![0].value], [true, false, 'f']);
  });

  it('reports a syntax error with what it could read', () => {
    assert.deepEqual(lines('a; b "c'), ['a', 'b c']);
    assert.equal(read('a; b "c').errors[0].offset, 5);
  });

  it('stops at its limits, and says so', () => {
    const calls = Array.from({ length: 40 }, (_, level) => `f${level}() { f${level + 1}; f${level + 1}; }`);
    const texts = [
      'a'.repeat(2 ** 20 + 1),
      'a;'.repeat(10_001),
      '$('.repeat(5000),
      'eval '.repeat(500),
      `${'sudo '.repeat(500)}a`,
      `${calls.join('\n')}\nf0`,
    ];
    for (const text of texts) assert.equal(read(text).truncated, true, text.slice(0, 20));
    assert.deepEqual(lines(`A=x;${'A=$A$A;'.repeat(60)} a $A`), ['a ?']);
  });

  it('keeps every span inside the text, whatever the text', () => {
    const tokens = 'a,sh -c ,eval , ,\n,;,&&,|,",\',`,$(,),(,{,},<<E,E,>,$A,A=,~,\\,*,for x in ,do ,done,${,cd '.split(
      ',',
    );
    const texts = fc.array(fc.constantFrom(...tokens), { maxLength: 25 }).map((chosen) => chosen.join(''));
    fc.assert(
      fc.property(texts, (text) =>
        read(text)
          .commands.flatMap((command) => [command, ...command.words, ...command.words.flatMap((word) => word.parts)])
          .every(({ start, end }) => start >= 0 && start <= end && end <= text.length),
      ),
      { seed: 7, numRuns: 1000 },
    );
  });
});
