// For a config with comments or mistakes. Most are plain JSON, which every hook reads without this parser.
export { parse, printParseErrorCode } from 'jsonc-parser';
