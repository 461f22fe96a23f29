import { join } from 'node:path';

export const ROOT = join(__dirname, '../..');
export const DIST = join(ROOT, 'dist');
export const VSIX = join(ROOT, 'hookwright.vsix');
export const FIXTURES = join(ROOT, 'test/fixtures');

/** Programs that set-up fetches. Git ignores it. */
export const CACHE = join(ROOT, '.cache');

/** The real hosts and checkers, as pinned in test/tools/package.json. */
export const TOOL_MODULES = join(ROOT, 'test/tools/node_modules');

/** Hook files from public repositories. They are not ours to ship, so most checkouts don't have them. */
export const CORPUS = join(ROOT, '../shared/corpus');
