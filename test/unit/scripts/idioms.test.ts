// Each kind of fault as people write it, from test/fixtures/idioms. A case there reads:
//
//   === RULE LANGUAGE [EVENT] [PLACE] [bare] [elsewhere] [fixable] [matcher=…] [timeout=…]
//   $ a command to register, if not the usual one. ROOT is the project's or the plugin's folder
//   the script, in which «wrong⇒right» gives the fault, its line and the repaired twin
//   --- another/file
//
// A script starts with lines that read the payload, unless it is `bare`. In the language `command` it is the handler's
// own command, and ALSO parts two handlers. With `elsewhere` the finding stands in the hook file, with `fixable` it has a
// quick fix that silences it, and under the rule `none` there is no finding.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkPaths } from '../../../src/rules/check-paths';
import { applyFixes } from '../../../src/rules/engine/apply-fixes';
import { Scratch } from '../../support/scratch';
import { oneHook } from '../rules/marked';

const FOLDER = join(__dirname, '../../fixtures/idioms');
const RUNNERS: Record<string, string> = {
  sh: 'bash',
  py: 'python3',
  js: 'node',
  cjs: 'node',
  mjs: 'node',
  ts: 'npx tsx',
};
const STARTS: Record<string, string> = {
  sh: 'input=$(cat)\n',
  py: 'import json, os, re, subprocess, sys, time\nfrom pathlib import Path\ndata = json.load(sys.stdin)\n',
  cjs: "const fs = require('fs');\nconst data = JSON.parse(fs.readFileSync(0, 'utf8'));\n",
  mjs: "let raw = '';\nfor await (const chunk of process.stdin) raw += chunk;\nconst data = JSON.parse(raw);\n",
  ts: "import { readFileSync } from 'node:fs';\nconst data = JSON.parse(readFileSync(0, 'utf8')) as Record<string, any>;\n",
};
/** A plugin lies in a subfolder that no marketplace names. */
const PLACES: Record<string, { root: string; hookFile: string; descriptor?: string }> = {
  claude: { root: '$CLAUDE_PROJECT_DIR', hookFile: '.claude/settings.json' },
  codex: { root: '$(git rev-parse --show-toplevel)', hookFile: '.codex/hooks.json' },
  gemini: { root: '$GEMINI_PROJECT_DIR', hookFile: '.gemini/settings.json' },
  copilot: { root: '.', hookFile: '.github/hooks/guard.json' },
  cursor: { root: '.', hookFile: '.cursor/hooks.json' },
  plugin: { root: '${CLAUDE_PLUGIN_ROOT}', hookFile: 'guard/hooks/hooks.json', descriptor: '.claude-plugin' },
  'codex-plugin': { root: '${PLUGIN_ROOT}', hookFile: 'guard/hooks/hooks.json', descriptor: '.codex-plugin' },
};
const NOTES = { 'long.md': 'A rule to keep.\n'.repeat(900), 'short.md': 'A "rule".\nAnother.\n' };

/** A case's files, with their marks. */
function projectOf(words: string[], text: string) {
  const [, language = ''] = words;
  const option = (name: string) => words.find((word) => word.startsWith(`${name}=`))?.slice(name.length + 1);
  const { root, hookFile, descriptor } = PLACES[words.find((word) => word in PLACES) ?? 'claude']!;
  const folder = descriptor ? 'guard/' : '';
  const event = words.find((word) => /^[a-z]*[A-Z]\w+$/.test(word)) ?? 'PreToolUse';
  const [first = '', ...rest] = text.split(/^--- (.+)\n/m);
  const [, given, script = ''] = /^(?:\$ (.+)\n)?([^]*)$/.exec(first)!;
  const command =
    language === 'command' ? script.trim() : (given ?? `${RUNNERS[language]} "ROOT/hooks/hook.${language}"`);
  const handlers = command.split(' ALSO ').map((each) => ({
    type: 'command',
    // Gemini CLI quotes its own variable.
    command: each.replace(/"?\bROOT\b([^"]*)"?/g, (all, rest) =>
      words.includes('gemini') ? root + rest : all.replace('ROOT', () => root),
    ),
    timeout: Number(option('timeout')) || undefined,
  }));
  const settings = oneHook('', event, option('matcher') ?? (/ToolUse|Permission/.test(event) ? 'Bash' : undefined));
  settings.hooks[event]![0]!.hooks = handlers;
  const key = words.includes('cursor') ? 'command' : 'bash';
  const flat = { version: 1, hooks: { [event]: handlers.map(({ type, command }) => ({ type, [key]: command })) } };
  const files: Record<string, string> = {
    [hookFile]: JSON.stringify(words.includes('copilot') || words.includes('cursor') ? flat : settings, null, 2),
  };
  for (const [name, notes] of Object.entries(NOTES))
    if (text.includes(name[0] === 'l' ? 'long' : 'short')) files[folder + name] = notes;
  if (descriptor) files[`guard/${descriptor}/plugin.json`] = '{"name": "guard"}';
  if (language !== 'command')
    files[`${folder}hooks/hook.${language}`] = (words.includes('bare') ? '' : (STARTS[language] ?? '')) + script;
  for (let index = 0; index < rest.length; index += 2) files[rest[index]!] = rest[index + 1]!;
  return { files, hookFile };
}

const changed = (files: Record<string, string>, change: (text: string, name: string) => string) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [name, change(text, name)]));

function findingsIn(files: Record<string, string>) {
  const scratch = new Scratch({ files });
  const { findings } = checkPaths([scratch.project], scratch.project, scratch.env);
  scratch.remove();
  // The interpreters need not be installed here.
  return findings
    .filter(({ severity, rule }) => severity !== 'hint' && rule !== 'missing-program' && rule !== 'bad-shebang')
    .map((finding) => ({ ...finding, file: finding.file.slice(scratch.project.length + 1).replaceAll('\\', '/') }));
}

for (const name of readdirSync(FOLDER)) {
  describe(`scripts: ${name.replace('.txt', '').replaceAll('-', ' ')}`, () => {
    const whole = readFileSync(join(FOLDER, name), 'utf8');
    for (const { 1: header = '', 2: text = '', index } of whole.matchAll(/^=== (.+)\n((?:(?!=== ).*\n)*)/gm)) {
      it(`${header} (${name}:${whole.slice(0, index).split('\n').length})`, () => {
        const words = header.split(' ');
        const { files, hookFile } = projectOf(words, text);
        const [faulty, twin] = ['$1', '$2'].map((side) =>
          changed(files, (each) => each.replace(/«([^⇒]*)⇒([^»]*)»/g, side)),
        );
        const messagesIn = (project: Record<string, string>) =>
          findingsIn(project).map(({ rule, start, message }) => `${rule} at ${start.line}: ${message}`);
        assert.deepEqual(messagesIn(twin!), []);
        if (words[0] === 'none') return;

        const [file, marked] = Object.entries(files).find(([, each]) => each.includes('«'))!;
        const isElsewhere = words.includes('elsewhere');
        const placesIn = (project: Record<string, string>) =>
          findingsIn(project).map((found) => [found.rule, found.file, isElsewhere || found.start.line].join(' '));
        const line = marked.slice(0, marked.indexOf('«')).split('\n').length;
        const expected = [[words[0], isElsewhere ? hookFile : file, isElsewhere || line].join(' ')];
        assert.deepEqual(placesIn(faulty!), expected);

        // A shell takes neither a byte order mark nor CRLF, and other rules say so.
        const asOnWindows = (each: string, path: string) =>
          /\.(py|[cm]?[jt]s)$/.test(path) && !each.startsWith('#!') ? `\uFEFF${each.replaceAll('\n', '\r\n')}` : each;
        assert.deepEqual(placesIn(changed(faulty!, asOnWindows)), expected);

        const [found] = findingsIn(faulty!);
        assert.equal(found!.fixes.length > 0, words.includes('fixable'), 'whether it has a quick fix');
        for (const fix of found!.fixes) {
          const repaired = applyFixes(faulty![found!.file]!, [fix]).text;
          assert.deepEqual(messagesIn({ ...faulty, [found!.file]: repaired }), [], repaired);
        }
      });
    }
  });
}
