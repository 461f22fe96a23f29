// A repository's content as plain data.

/** `<mode> <object id>` by path. A path's characters are its bytes, as `GitRecords` gives them. */
export type Content = Map<string, string>;

/** The ids of some content: of all of it, and without the files that no test is about. */
export interface Trees {
  tree: string;
  testedTree: string;
}

export const readablePath = (path: string): string => Buffer.from(path, 'latin1').toString();

/** What test runs leave behind, and the agents' own set-up. No test is about them, yet many projects don't ignore them. */
const INCIDENTAL =
  /(?:^|\/)(?:(?:__pycache__|\.hypothesis|\.nyc_output|\.claude\/(?:hooks\/hookwright|worktrees))\/|(?:\.coverage|\.phpunit\.result\.cache|\.\w+\/(?:hookwright|settings[^/]*|hooks|hooks\/hookwright-hooks)\.json)$)/;

export const isIncidental = (path: string): boolean => INCIDENTAL.test(path);

/** From the records of `ls-files --stage` or `ls-tree -r`. */
export function contentOf(records: string[]): Content {
  return new Map(
    records.map((record) => {
      const tab = record.indexOf('\t');
      const [mode, second = '', third = ''] = record.slice(0, tab).split(' ');
      return [record.slice(tab + 1), `${mode} ${third.length > second.length ? third : second}`];
    }),
  );
}
