import assert from 'node:assert/strict';
import fc from 'fast-check';
import { HOST_IDS, type HostId } from '../../../contract/places';
import { hosts, isToolEvent, layoutOf, mcpToolName } from '../../../hosts/hosts';
import { PAUSED_CONDITION } from '../../../hosts/behaviour/matching';
import { loadInventory } from '../../../src/manifests/inventory';
import { parseManifest } from '../../../src/manifests/parse';
import { standardSource } from '../../../src/manifests/sources/standard';
import { diffText } from '../../../src/cli/diff-text';
import { entryOf, unitsPerSecond } from '../../../src/manifests/entries';
import { compareHosts } from '../../../src/parity/compare';
import { planPort } from '../../../src/parity/port';
import { runCli } from '../../support/run';
import { Scratch } from '../../support/scratch';
import { group } from '../debug/project';

const FILES = { claude: '.claude/settings.json', codex: '.codex/hooks.json' };
const scratch = new Scratch({ git: true, files: { 'format.sh': 'jq -r .tool_input.file_path', 'quiet.sh': 'true' } });
const manifestOf = (host: HostId, hooks: object) =>
  parseManifest(standardSource(scratch.places, host, 'project'), JSON.stringify({ hooks }));
const before = (...groups: object[]) => ({ PreToolUse: groups });

describe('parity', () => {
  const same = before(group('Bash', 'a'));
  const cases: Record<string, [claude: object, codex: object, differences: string[]]> = {
    "each host's way to the project": [
      before(group('Bash', { command: 'sh', args: ['${CLAUDE_PROJECT_DIR}/.claude/hooks/a.sh', 'claude'] })),
      before(group('^Bash$', 'sh "$(git rev-parse --show-toplevel)/.codex/hooks/a.sh" codex')),
      [],
    ],
    'two edit groups for one patch group': [
      before(group('Edit', 'a'), group('Write', 'a')),
      before(group('apply_patch', 'a')),
      [],
    ],
    'a hook on one side': [
      { ...same, Stop: [group('', 'b')] },
      { ...same, SessionEnd: [group('', 'c')] },
      ['drift: missing in Codex', 'drift: missing in Claude Code'],
    ],
    'another matcher': [before(group('Bash|Edit', 'a')), same, ['drift: matcher differs']],
    'a comma list, which Codex never matches': [
      before(group('Bash, Edit', 'a')),
      before(group('Bash, Edit', 'a')),
      ['drift: missing in Codex', 'known: Its matcher "Bash, Edit" selects nothing on either host'],
    ],
    'other fields': [
      before(group('Bash', { command: 'a', timeout: 5, async: true })),
      same,
      ['drift: timeout differs', 'drift: async differs'],
    ],
    'other arguments': [
      before(group('Bash', 'sh a.sh --strict')),
      before(group('Bash', 'sh a.sh')),
      ['drift: command differs'],
    ],
    'a wrapper on one side': [
      { Stop: [group('', 'cd $CLAUDE_PROJECT_DIR && make stop')] },
      { Stop: [group('', 'cd "$(git rev-parse --show-toplevel)" && .codex/hooks/adapt.sh make stop')] },
      ['known: started differently'],
    ],
    "an interpreter's flags": [
      { Stop: [group('', 'python3 .claude/hooks/a.py')] },
      { Stop: [group('', 'python3 -X utf8 .codex/hooks/a.py')] },
      ['known: started differently'],
    ],
    "each host's own copy on another event": [
      before(group('Agent', 'python3 .claude/hooks/a.py')),
      { SubagentStart: [group('', 'python3 .codex/hooks/a.py')] },
      ['known: on another event'],
    ],
    'a timeout that is the default': [before(group('Bash', { command: 'a', timeout: 600 })), same, []],
    'one missing hook in three groups': [
      { ...same, SessionStart: ['startup', 'clear', 'compact'].map((source) => group(source, 'b')) },
      same,
      ['drift: missing in Codex'],
    ],
    'a paused hook, and one that its host skips': [
      { ...same, Stop: [group('', { command: 'b', if: PAUSED_CONDITION }, { command: 'c', timeout: '5' })] },
      same,
      ['known: It is paused in Claude Code'],
    ],
    'a pattern that covers the names on the other side': [
      before(group('mcp__git__.*', 'a')),
      before(group('mcp__git__log', 'a'), group('^mcp__git__.+', 'a')),
      [],
    ],
    'a condition': [before(group('Bash', { command: 'a', if: 'Bash(git *)' })), same, ['gap: Codex has no "if"']],
    'what Codex lacks': [
      {
        ...before(group('Bash', { command: 'a', asyncRewake: true }), group('Read', 'b')),
        Notification: [group('', 'c')],
      },
      before(group('Bash', { command: 'a', async: true })),
      ['known: async for asyncRewake', 'gap: Codex has no Read tool', 'known: Codex has no Notification event'],
    ],
  };
  for (const [name, [claude, codex, expected]] of Object.entries(cases)) {
    it(`compares ${name}`, () => {
      const [comparison] = compareHosts([manifestOf('claude', claude), manifestOf('codex', codex)], scratch.places);
      assert.deepEqual(
        comparison!.differences.map(({ kind, label }) => `${kind}: ${label}`),
        expected,
      );
    });
  }

  it('says nothing where one host has no hooks', () => {
    assert.deepEqual(compareHosts([manifestOf('claude', same), manifestOf('codex', {})], scratch.places), []);
  });
});

describe('port', () => {
  const script = (name: string) => `sh "$CLAUDE_PROJECT_DIR/${name}"`;
  const hooks = {
    claude: {
      PreToolUse: [
        group('Bash', { command: script('quiet.sh'), if: 'Bash(git *)' }, { type: 'prompt', prompt: 'Safe?' }),
        group('Read|mcp__my-notes__add', 'exit 2'),
        group('^(?!Edit|Write)(Bash|mcp__git__.*)', 'b'),
        group(undefined, { command: 'c', asyncRewake: true, onFailure: 'block' }),
      ],
      PostToolUse: [group('Edit|Write', script('format.sh'))],
      Notification: [group('', 'd')],
      SessionEnd: [group('', { command: 'e', timeout: 30 })],
    },
    codex: {
      PreToolUse: [group('apply_patch', { command: 'jq .tool_input.command', commandWindows: 'x' })],
      SessionStart: [group('startup|resume', 'jq .turn_id')],
      PreModelRequest: [group('', 'a')],
    },
  };
  const planFor = (to: 'claude' | 'codex') => {
    const from = to === 'claude' ? 'codex' : 'claude';
    const source = manifestOf(from, hooks[from]);
    return { source, ...planPort([source], from, standardSource(scratch.places, to, 'project'), scratch.places) };
  };

  it('names every loss on the way to Codex', () => {
    const { ported, skipped } = planFor('codex');
    const expected = [
      ['Bash', /^"if": "Bash\(git \*\)" is dropped[^\n]*$/],
      ['^(mcp__my-notes__add)$', /no Read[^]*no reason on stderr/],
      ['^(Bash|mcp__git__.*)$', /^$/],
      [undefined, /asyncRewake[^]*onFailure/],
      ['apply_patch', /format\.sh reads file_path/],
      [undefined, /from 30 s to 3 s/],
    ] as const;
    assert.deepEqual(
      ported.map(({ matchers }) => matchers[0]),
      expected.map(([matcher]) => matcher),
    );
    expected.forEach(([, loss], index) => assert.match(ported[index]!.losses.join('\n'), loss));
    assert.equal(ported[0]!.handler.command, 'sh "$(git rev-parse --show-toplevel)/quiet.sh"');
    assert.deepEqual(
      skipped.map(({ reason }) => reason),
      ['Codex has no prompt handlers.', 'Codex has no Notification event.'],
    );
  });

  it('names every loss on the way to Claude Code', () => {
    const { ported, skipped } = planFor('claude');
    assert.deepEqual(
      ported.map(({ matchers }) => matchers[0]),
      ['Edit|Write', 'startup|resume'],
    );
    assert.match(ported[0]!.losses.join(), /commandWindows.*reads a patch/);
    assert.match(ported[1]!.losses.join(), /turn_id/);
    assert.match(skipped[0]!.reason, /no PreModelRequest event/);
  });

  for (const to of ['claude', 'codex'] as const) {
    it(`writes a file that ${to} loads, with no drift`, () => {
      const { source, target, changes } = planFor(to);
      const written = parseManifest(target, changes[0]!.after!);
      assert.deepEqual(written.problems, []);
      assert.deepEqual(
        compareHosts([source, written], scratch.places)[0]!.differences.filter(({ kind }) => kind === 'drift'),
        [],
      );
    });
  }

  it('does not pass a namesake off as a hook that is there already', () => {
    const [ours, theirs] = (['claude', 'codex'] as const).map((host, index) =>
      manifestOf(host, { Stop: [group('', `sh dir${index}/a.sh`)] }),
    );
    const { skipped } = planPort(
      [ours!, theirs!],
      'claude',
      { ...theirs!.source, file: scratch.path('b.json') },
      scratch.places,
    );
    assert.deepEqual(
      skipped.map(({ reason, present }) => [reason, present]),
      [['Codex has a hook of this name with another command.', undefined]],
    );
  });

  it('names the file whose hooks it could not read', async () => {
    const project = new Scratch({ files: { [FILES.claude]: Buffer.from('\uFEFF{}', 'utf16le') } });
    assert.match((await runCli(project, ['port'])).stderr, /settings\.json cannot be loaded/);
  });

  it('ports a thousand hooks with as many matchers', () => {
    const groups = Array.from({ length: 1000 }, (_, index) => group(`mcp__notes__tool${index}`, 'date'));
    const target = standardSource(scratch.places, 'codex', 'project');
    const { changes } = planPort([manifestOf('claude', { PreToolUse: groups })], 'claude', target, scratch.places);
    assert.deepEqual(JSON.parse(changes[0]!.after!).hooks, { PreToolUse: groups });
    assert.match(diffText(changes[0]!, scratch.project), /too many to show/);
  });

  it('leaves no drift and nothing more to port, between any two hosts', () => {
    const { places } = scratch;
    const hookOf = (host: HostId) => {
      const { events, tools, variables, porting } = hosts[host];
      const project = variables.find(({ isProject }) => isProject)?.name;
      const mcp = porting?.mcp
        ? [
            ['git', 'log'],
            ['git', '.*'],
            ['.*', '.*'],
          ].map((name) => mcpToolName(host, ...name))
        : [];
      return fc.constantFrom(...events).chain((event) =>
        fc.record({
          event: fc.constant(event.name),
          names: fc.subarray([
            ...(isToolEvent(event) ? [...tools.slice(0, 7), ...mcp] : (event.matcher?.values ?? [])),
          ]),
          command: fc.constantFrom('a', 'sh ./b.sh x', `node "${project ? `\${${project}}` : '.'}/c d.js"`),
          timeout: fc.constantFrom(undefined, 2, 30, 900),
          async: fc.boolean(),
          failsClosed: fc.boolean(),
        }),
      );
    };
    for (const [from, to] of HOST_IDS.flatMap((a) => HOST_IDS.flatMap((b) => (a === b ? [] : [[a, b] as const])))) {
      const [source, target] = [standardSource(places, from, 'project'), standardSource(places, to, 'project')];
      const layout = layoutOf(source);
      const { failClosed } = hosts[from].porting ?? {};
      let ported = 0;
      const property = fc.property(fc.array(hookOf(from), { minLength: 1, maxLength: 8 }), (wanted) => {
        const hooks = {};
        for (const { event, names, command, timeout, async, failsClosed } of wanted) {
          const handler = {
            type: 'command',
            [layout.handler.command[0]]: command,
            [layout.handler.timeout[0]]: timeout && timeout * unitsPerSecond(layout),
            ...(async && layout.handler.async && { [layout.handler.async.at(-1)!]: true }),
            ...(failsClosed && failClosed && { [failClosed.field]: failClosed.value }),
          };
          (hooks[event] ??= []).push(entryOf(layout, handler, names.length > 0 ? { matcher: names.join('|') } : {}));
        }
        const original = parseManifest(source, JSON.stringify({ ...layout.skeleton, hooks }));
        const plan = planPort([original], from, target, places);
        if (!plan.changes[0]) return;
        ported += plan.ported.length;
        const written = parseManifest(target, plan.changes[0].after!);
        assert.deepEqual(
          written.problems.filter(({ effect }) => effect !== 'ignored'),
          [],
        );
        const comparisons = compareHosts([original, written], places);
        assert.equal(comparisons.length, hosts[from].fromDocs || hosts[to].fromDocs ? 0 : 1);
        const drift = comparisons.flatMap(({ differences }) => differences).filter(({ kind }) => kind === 'drift');
        assert.deepEqual(
          drift.map(({ message }) => message),
          [],
        );
        const elsewhere = { ...target, file: scratch.path('other.json') };
        assert.deepEqual(planPort([original, written], from, elsewhere, places).ported, []);
      });
      fc.assert(property, { seed: 5, numRuns: 60 });
      assert.ok(ported > 10, `${from} to ${to}`);
    }
  });

  it('reports drift in check only on request', async () => {
    const hooks = (command: string) => ({ hooks: { Stop: [group('', command)] } });
    const project = new Scratch({ files: { [FILES.claude]: hooks('date'), [FILES.codex]: hooks('true') } });
    const rules = async (...flags: string[]) =>
      (await runCli(project, ['check', '--format', 'json', ...flags])).json.findings.map(({ rule }) => rule);
    assert.deepEqual(await rules(), []);
    assert.deepEqual(await rules('--parity'), ['host-parity', 'host-parity']);
    project.write({ '.claude/hookwright.json': { rules: { 'host-parity': 'on' } } });
    assert.deepEqual(await rules(), ['host-parity', 'host-parity']);
    assert.doesNotMatch((await runCli(project, ['list'])).stdout, /warning/);
  });

  it('reports no drift from a file that its host drops', async () => {
    const hooks = (command: string) => ({ Stop: [group('', command)] });
    const project = new Scratch({
      files: { [FILES.claude]: { model: 5, hooks: hooks('date') }, [FILES.codex]: { hooks: hooks('true') } },
    });
    const { findings } = (await runCli(project, ['check', '--parity', '--format', 'json'])).json;
    assert.deepEqual(
      findings.filter(({ severity }) => severity !== 'hint').map(({ rule }) => rule),
      ['invalid-setting'],
    );
  });

  it('previews, appends once, and leaves check with no drift', async () => {
    const own = `{\r\n\t"hooks": {\r\n\t\t"Stop": [{"hooks": [{"type": "command", "command": "true"}]}]\r\n\t}\r\n}`;
    const project = new Scratch({
      files: { [FILES.claude]: { hooks: { Stop: [group('', 'date', 'true')] } }, [FILES.codex]: own },
    });
    const drift = async () =>
      (await runCli(project, ['check', '--parity', '--format', 'json'])).json.findings.filter(
        ({ rule }) => rule === 'host-parity',
      );
    assert.match((await drift())[0].message, /date runs in Claude Code but not in Codex/);
    assert.match((await runCli(project, ['port', '--to', 'codex'])).stdout, /^\+.*"date"[^]*Nothing was written/m);
    assert.equal(project.read(FILES.codex), own);

    await runCli(project, ['port', '--to', 'codex', '--write']);
    assert.ok(project.read(FILES.codex).startsWith(own.slice(0, own.lastIndexOf(']'))));
    assert.deepEqual(await drift(), []);
    const target = standardSource(project.places, 'codex', 'project');
    assert.deepEqual(planPort(loadInventory(project.places).manifests, 'claude', target, project.places).changes, []);

    project.write({ [FILES.codex]: '{"$schema": "x", "hooks": {}}' });
    assert.throws(() => planPort([], 'claude', target, project.places), /would not load, so nothing was changed/);
  });
});
