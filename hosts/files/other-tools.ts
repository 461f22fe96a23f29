// Other tools keep files with the same names, and some with the same layout but other units and events.
import { existsSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { realPath } from '../../base/paths';
import { HOST_IDS } from '../../contract/places';
import type { Source } from './manifest';
import { itemsOf, memberOf, membersOf, nodeAt, type TreeNode } from '../../base/syntax/tree';

/** By the word that their folders and files are named after. */
const TOOLS = new Map(
  Object.entries({
    gemini: 'Gemini CLI',
    cursor: 'Cursor',
    copilot: 'GitHub Copilot',
    vscode: 'VS Code',
    qwen: 'Qwen Code',
    windsurf: 'Windsurf',
    kiro: 'Kiro',
    opencode: 'OpenCode',
  }),
);

/** What makes a folder a plugin of theirs. */
const PLUGIN_DESCRIPTORS = Object.entries({
  'gemini-extension.json': 'Gemini CLI',
  'qwen-extension.json': 'Qwen Code',
  '.cursor-plugin': 'Cursor',
});

const OWN_EVENTS = Object.entries({
  'Gemini CLI': /^(?:(?:Before|After)(?:Tool|Agent|Model)|BeforeToolSelection|PreCompress)$/,
  Cursor: /^(?:before|after)(?:ShellExecution|MCPExecution|ReadFile|FileEdit|SubmitPrompt|AgentResponse)$/,
  'GitHub Copilot': /^(?:userPromptSubmitted|agentStop|errorOccurred)$/,
});

/** Reaches from `.gemini/extensions/name/hooks/`. A tool's folder further up holds whole checkouts. */
const LEVELS = 4;

/** Cursor's name stands on many files without hooks, so it points to a tool, and Cursor's own guess decides. */
export const namesOurHost = (name: string): boolean =>
  HOST_IDS.some((id) => id !== 'cursor' && name.toLowerCase().includes(id));

const toolNamedIn = (name: string): string | undefined =>
  name
    .toLowerCase()
    .split(/[-_.]/)
    .map((word) => TOOLS.get(word))
    .find(Boolean);

/** The tool whose hidden folder holds a file. */
export function otherToolAround(file: string): string | undefined {
  const folders = dirname(file).split(sep).slice(-LEVELS).reverse();
  const hidden = folders.find((name) => name.startsWith('.')) ?? '';
  return hidden === '.github' ? 'GitHub' : toolNamedIn(hidden);
}

/** The tool that a file belongs to by its place or its name. */
export function otherToolAt(file: string): string | undefined {
  const [name, parent] = [basename(file), basename(dirname(file))];
  if (namesOurHost(name) || namesOurHost(parent)) return undefined;
  const folder = parent === 'hooks' ? basename(dirname(dirname(file))) : parent;
  if (folder === '.github' && parent === 'hooks') return TOOLS.get('copilot');
  const isConfigFolder = folder.startsWith('.') && !namesOurHost(folder);
  return (
    otherToolAround(file) ??
    toolNamedIn(name) ??
    TOOLS.get(folder.toLowerCase().replace(/-cli$/, '')) ??
    (isConfigFolder ? `the tool that keeps ${folder}` : undefined)
  );
}

export const otherToolOfPlugin = (root: string): string | undefined =>
  PLUGIN_DESCRIPTORS.find(([name]) => existsSync(join(root, name)))?.[1];

/** The tool whose format a file is written in. */
export function otherToolOfContent(root: TreeNode | undefined): string | undefined {
  const events = membersOf(nodeAt(root, ['hooks']));
  const hasGroups = events.some(({ value }) => itemsOf(value).some((item) => memberOf(item, 'hooks')));
  if (events.some(({ key }) => /^(?:(?:Pre|Post)ToolUse|UserPromptSubmit|Stop)$/.test(key)) && hasGroups)
    return undefined;
  const byEvent = OWN_EVENTS.find(([, names]) => events.some(({ key }) => names.test(key)))?.[0];
  const isVersioned = events.length > 0 && !hasGroups && nodeAt(root, ['version'])?.type === 'number';
  return byEvent ?? (isVersioned ? 'GitHub Copilot or Cursor' : undefined);
}

/** Whether another tool reads one of our hosts' files too, through a link or as its own plugin's. */
export function isSharedWithOtherTool({ host, file, kind, plugin }: Source): boolean {
  const target = realPath(file);
  if (basename(dirname(target)) !== basename(dirname(file)) && otherToolAround(target)) return true;
  // Cursor's plugins name a hook file of their own.
  const tool = plugin && kind !== 'frontmatter' && kind !== 'plugin-manifest' && otherToolOfPlugin(plugin.root);
  return Boolean(tool) && tool !== TOOLS.get('cursor') && tool !== TOOLS.get(host);
}
