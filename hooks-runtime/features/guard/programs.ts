// What well-known programs do with their operands.

const names = (list: string): Set<string> => new Set(list.split(/\s+/));

/** Their operands are text, or files whose contents they neither show nor change. */
export const BLIND = names(`echo printf ls ll dir tree stat file du df test [ wc which type whereis realpath readlink
  basename dirname cd pushd mkdir touch export local declare set unset alias read trap sleep kill man tr true false exit
  md5sum sha1sum sha256sum shasum cksum ssh ssh-add ssh-keygen ssh-copy-id direnv fd chown chgrp`);

/** Every operand is a file that they show, copy or run. */
export const READERS = names(`cat tac head tail less more bat batcat nl od xxd hexdump strings base64 base32 cut paste
  sort uniq rev fold fmt column comm join diff cmp source . iconv zcat envsubst view gzip zip tar 7z`);

export const WRITERS = names('tee truncate sponge vi vim nvim nano emacs ed code dos2unix unix2dos');

export const DELETERS = names('rm rmdir unlink shred trash rimraf del-cli');

/** The last operand is written, the others read. */
export const COPIERS = names('cp mv ln install rsync scp');

/** The first operand is a pattern or script, unless one of these options gives it. */
export const FILTERS = new Map<string, string[]>([
  ...['grep', 'egrep', 'fgrep', 'rg', 'ag', 'ack'].map((name): [string, string[]] => [
    name,
    ['-e', '-f', '--regexp', '--file'],
  ]),
  ['sed', ['-e', '-f', '--expression', '--file']],
  ['perl', ['-e', '-E']],
  ...['awk', 'gawk', 'jq', 'yq'].map((name): [string, string[]] => [name, ['-f', '--from-file']]),
]);

/** Options whose value is no file that the program shows: a pattern, a message, or a secret that it only uses. */
const OPAQUE_VALUES =
  '--exclude --exclude-dir --ignore --ignore-pattern --env-file --envfile --message --title --body --key --cert --cacert ' +
  '--identity --private-key --ssl-keyfile --ssl-certfile --keyfile --certfile --kubeconfig --secret';

const SEARCH_VALUES = '-e -f -m -A -B -C -g -t --regexp --file --glob --include';

const VALUED_OPTIONS = new Map([
  ...['grep', 'egrep', 'fgrep', 'rg', 'ag', 'ack'].map((name): [string, string] => [name, SEARCH_VALUES]),
  ['sed', '-e -f --expression --file'],
  ['perl', '-e -E'],
  ['awk', '-f -F -v'],
  ['jq', '-f --from-file --indent'],
  ['yq', '--from-file -o -p -I'],
  ['gawk', '-f -F -v -i'],
  ['cp', '-t --target-directory'],
  ['mv', '-t --target-directory'],
  ['install', '-m -o -g -t'],
  ['scp', '-i -P -o -F'],
  ['sftp', '-i'],
  ['rsync', '-e --filter --include'],
  ['truncate', '-s'],
  ['sort', '-o'],
  ['curl', '-o --output'],
  ['wget', '-O --output-document'],
  ['gh', '-t -b'],
]);

export const valuedOptions = (program: string): string => `${OPAQUE_VALUES} ${VALUED_OPTIONS.get(program) ?? ''}`;

export const INTERPRETER = /^(python[\d.]*|node|nodejs|deno|bun|ruby|perl|php)$/;
