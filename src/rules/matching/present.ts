import { conditionFault, type ConditionFault } from '../../../hosts/matchers/condition-faults';
import type { MatcherFault, MatcherFaultKind, TextFault } from '../../../hosts/matchers/fault';
import { matcherFaults } from '../../../hosts/matchers/matcher-faults';
import { eventOf, hosts } from '../../../hosts/hosts';
import type { HookEntry, Manifest, Source } from '../../manifests/manifest';
import { nodeAt } from '../../../base/syntax/tree';
import { StringLiteral } from '../engine/string-literal';
import type { Fix, Report, Rule } from '../rule';

type Description<Id> = Omit<Rule, 'category' | 'checkFile' | 'checkHook'> & { id: Id };

const SEVERITIES = { 'never-runs': 'error', misses: 'warning', nothing: 'hint' } as const;

function reportOf(literal: StringLiteral, fault: TextFault<string>, moreFixes: Fix[]): Report {
  const { part, cost, cause, remedy, replacement } = fault;
  const fixes = replacement
    ? [
        {
          title: `Change to "${replacement.text}"`,
          safe: replacement.safe,
          edits: [literal.replace(part, replacement.text)],
        },
      ]
    : [];
  return {
    range: literal.rangeOf(part),
    severity: SEVERITIES[cost],
    message: `${cause} ${cost === 'never-runs' ? 'The hook never runs. ' : ''}${remedy}`,
    fixes: [...fixes, ...moreFixes],
  };
}

interface FaultyGroup {
  hooks: [HookEntry, ...HookEntry[]];
  literal: StringLiteral;
  faults: MatcherFault[];
}

const faultyGroups = new WeakMap<Manifest, FaultyGroup[]>();

/** Worked out once for all the rules that share it. */
function faultyGroupsOf(manifest: Manifest): FaultyGroup[] {
  const known = faultyGroups.get(manifest);
  if (known) return known;
  const groups = new Map<unknown, FaultyGroup>();
  for (const hook of manifest.source.belongsIn ? [] : manifest.hooks) {
    const owner = hook.matcherOwner?.node;
    const literal = StringLiteral.of(manifest, nodeAt(owner, ['matcher']));
    const group = groups.get(owner);
    if (group) group.hooks.push(hook);
    else if (literal)
      groups.set(owner, {
        hooks: [hook],
        literal,
        faults: matcherFaults(hook.source.host, hook.event, hook.matcher),
      });
  }
  const faulty = [...groups.values()].filter(({ faults }) => faults.length > 0);
  faultyGroups.set(manifest, faulty);
  return faulty;
}

/** A plugin for several hosts may name a tool that only one of them has. */
function unlessForAnotherHost(fault: MatcherFault, hook: HookEntry, manifests: readonly Manifest[]): MatcherFault {
  const { source, event, matcher } = hook;
  if (fault.kind !== 'dead-matcher' || !source.plugin) return fault;
  const isSoundFor = ({ host, file, owner }: Source): boolean =>
    file === source.file &&
    !owner &&
    eventOf(host, event) !== undefined &&
    !matcherFaults(host, event, matcher).some(({ part }) => part.start === fault.part.start);
  const other = manifests.find((manifest) => isSoundFor(manifest.source))?.source.host;
  if (!other) return fault;
  return { ...fault, cost: 'nothing', remedy: `Keep it for ${hosts[other].name}.`, replacement: undefined };
}

export type GroupFixes = (group: FaultyGroup & { manifest: Manifest }) => Fix[];

/** A rule that presents one kind of fault in a group's matcher. */
export function matcherRule(rule: Description<MatcherFaultKind>, fixesOf?: GroupFixes): Rule {
  return {
    ...rule,
    category: 'Matchers',
    checkFile: ({ manifest, manifests }) =>
      faultyGroupsOf(manifest).flatMap((group) =>
        group.faults
          .filter(({ kind }) => kind === rule.id)
          .map((fault) => unlessForAnotherHost(fault, group.hooks[0], manifests))
          .map((fault) => reportOf(group.literal, fault, fixesOf?.({ ...group, manifest }) ?? [])),
      ),
  };
}

/** A rule that presents one kind of fault in a handler's `if`. */
export function conditionRule(
  rule: Description<ConditionFault['kind']>,
  fixesOf?: (hook: HookEntry, manifest: Manifest) => Fix[],
): Rule {
  return {
    ...rule,
    category: 'Matchers',
    checkHook(hook, { manifest }) {
      const fault = conditionFault(hook.source.host, hook.event, hook.matcher, hook.condition);
      const literal = fault?.kind === rule.id && StringLiteral.of(manifest, nodeAt(hook.node, ['if']));
      return literal ? [reportOf(literal, fault, fixesOf?.(hook, manifest) ?? [])] : [];
    },
  };
}
