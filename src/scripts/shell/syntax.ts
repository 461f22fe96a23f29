import { parse, type ParsedScript, type SyntaxNode } from 'unbash';
import type { Code } from '../source';

export type Node = SyntaxNode;

/** Git Bash on Windows takes CRLF, and another rule speaks of it. A space keeps each offset. */
export const parseShell = ({ text }: Code): ParsedScript =>
  parse(text.replaceAll('\\\r\n', ' \\\n').replaceAll('\r\n', ' \n'));
