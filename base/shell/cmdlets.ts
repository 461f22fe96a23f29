// The POSIX program that stands for each well-known cmdlet, alias and command of cmd.exe.

export interface Word {
  /** As written. A pair of brackets is `(`. */
  text: string;
  /** Quoted for a POSIX shell. A list such as `a, b` is several words. */
  posix: string;
}

const PROGRAMS = new Map(
  Object.entries({
    rm: 'remove-item rm ri del erase rd rmdir',
    cat: 'get-content gc cat type import-csv format-hex',
    tee: 'set-content add-content ac clear-content clc out-file tee-object tee new-item ni export-csv',
    cp: 'copy-item cp copy cpi',
    mv: 'move-item mv move mi rename-item ren rni',
    cd: 'set-location cd sl chdir',
    pushd: 'push-location pushd',
    popd: 'pop-location popd',
    pwd: 'get-location gl pwd',
    find: 'get-childitem gci ls dir',
    grep: 'select-string sls findstr',
    curl: 'invoke-webrequest iwr invoke-restmethod irm',
    eval: 'invoke-expression iex',
    echo: 'write-output write-host write-warning write-error echo resolve-path get-item gi',
    join: 'join-path',
    tail: 'select-object select',
    true: 'test-path split-path throw return get-filehash get-acl where-object where ? foreach-object foreach % if switch out-null',
  }).flatMap(([program, names]) => names.split(' ').map((name) => [name, program])),
);

/** Parameters that take a value. Any start of a name stands for it, so the usual one comes first. */
const VALUED = `path literalpath filepath destination newname pattern value filter include exclude encoding erroraction
  itemtype name tail totalcount depth context outfile infile inputobject childpath`.split(/\s+/);

function readParameters(args: Word[]): { named: Map<string, string>; operands: string[]; switches: string[] } {
  const named = new Map<string, string>();
  const operands: string[] = [];
  const switches: string[] = [];
  for (let index = 0, word = args[0]; word; word = args[++index]) {
    const name = /^(?:-|\/(?=[sqf]$))([a-z]+)/.exec(word.text.toLowerCase())?.[1];
    const valued = name && name !== 'f' && VALUED.find((candidate) => candidate.startsWith(name));
    if (valued) named.set(/^(literal|file)path$/.test(valued) ? 'path' : valued, args[++index]?.posix ?? '');
    else if (name) switches.push(name);
    else operands.push(word.posix);
  }
  const path = named.get('path');
  return { named, operands: path ? [path, ...operands] : operands, switches };
}

function cmdlet(program: string, args: Word[], index: number, stages: number): (string | false | undefined)[] {
  const { named, operands, switches } = readParameters(args);
  const filter = named.get('filter') ?? named.get('include');
  const flag = (name: string, value: string | undefined): string | undefined => value && `${name} ${value}`;
  const fed = index > 0 && operands.length === 0 && 'xargs';
  if (switches.includes('whatif')) return ['true', ...operands];
  switch (program) {
    case 'rm':
      if (filter) return ['find', ...operands, '-name', filter, '-delete'];
      return [fed, 'rm', switches.some((name) => /^(r|fr|s$)/.test(name)) && '-r', '--', ...operands];
    case 'find': {
      // `-empty` stands for any test: what passes through a further stage is a selection.
      const selects = stages > 2 || named.has('exclude');
      return ['find', operands[0], flag('-name', filter ?? operands[1]), selects && '-empty'];
    }
    case 'tee':
      return ['true', ...operands.slice(1), named.get('value'), flag('>', operands[0] ?? named.get('name'))];
    case 'grep':
      return ['grep -e', named.get('pattern') ?? operands.splice(named.has('path') ? 1 : 0, 1)[0], ...operands];
    case 'curl':
      return ['curl', ...operands, flag('-o', named.get('outfile')), named.get('infile')];
    case 'eval':
      return operands.length > 0 ? ['eval', ...operands] : ['sh'];
    case 'tail':
      return [switches.includes('last') ? 'tail' : 'head'];
    case 'join':
      return ['echo', [...operands, named.get('childpath')].filter(Boolean).join('/')];
    default:
      return [program === 'cat' && fed, program, ...operands, named.get('destination') ?? named.get('newname')];
  }
}

/** One stage of a pipeline. */
export function asPosixCommand(words: Word[], index: number, stages: number): string {
  const called = words[0]?.text === '&' || words[0]?.text === '.';
  const [first, ...args] = called ? words.slice(1) : words;
  const all = (list: Word[]): string => list.map(({ posix }) => posix).join(' ');
  if (!first) return 'true';
  if (!called && /^[$'"@(\d-]/.test(first.text)) return `echo ${all(words)}`;
  const name = first.text.toLowerCase();
  if (name === 'new-object' && /webclient/i.test(args[0]?.text ?? '')) return 'curl';
  const program = PROGRAMS.get(name);
  if (program) return cmdlet(program, args, index, stages).filter(Boolean).join(' ');
  return `${/^\w+$/.test(name) ? `'${name}'` : first.posix} ${all(args)}`;
}
