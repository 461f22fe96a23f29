import { lstatSync } from 'node:fs';
import type { ParseError } from 'jsonc-parser';
import type { $ZodIssue } from 'zod/v4/core';
import { errorMessage, unlessMissing, UserError } from '../base/errors';
import type { FeatureSpec, Options } from './feature-spec';
import { HOST_IDS, type HostId } from './places';
import { isVersion } from '../base/versions';
import type * as Jsonc from '../base/jsonc.bundle';
import { isRecord } from '../base/json';
import { MEGABYTE, readText } from '../base/text-file';

export const CONFIG_VERSION = 1;
export const MAX_CONFIG_BYTES = MEGABYTE;

export interface ConfigProblem {
  file: string;
  /** `unreadable` and `syntax` concern the whole file. */
  kind: 'unreadable' | 'syntax' | 'invalid' | 'unknown';
  path: (string | number)[];
  /** Of a syntax error. */
  offset?: number;
  /** For an unknown key: those that would be right. */
  known?: string[];
  /** The cause and the remedy. */
  message: string;
}

export interface FeatureEntry {
  enabled: boolean;
  /** Only those that the file sets, and sets validly. */
  options: Options;
  /** Why the entry may not say what its author meant. */
  doubt?: string;
}

export interface ConfigFile {
  features: Map<string, FeatureEntry>;
  /** Validation rules by id. */
  rules: Record<string, 'on' | 'off'>;
  /** The oldest release of each host that the team uses. */
  hostVersions: Partial<Record<HostId, string>>;
  problems: ConfigProblem[];
  /** Why some or all of the file is unknown, so that it may turn on any guard or gate. */
  unread?: string;
}

type Report = (problem: Omit<ConfigProblem, 'file'>) => string;

const jsonc = (): typeof Jsonc => require('../base/jsonc.bundle') as typeof Jsonc;

/** JSON.parse takes any depth, and a text this short cannot be nested too deeply for what reads it next. */
const SHORT_CONFIG = 4000;

function parseConfig(source: string, errors: ParseError[]): unknown {
  const leniently = (): unknown => jsonc().parse(source, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (source.length > SHORT_CONFIG) return leniently();
  try {
    return JSON.parse(source);
  } catch {
    return leniently();
  }
}

function expectation(issue: $ZodIssue): string {
  if (issue.code === 'invalid_type') return `must be of type ${issue.expected}`;
  if (issue.code === 'invalid_value')
    return `must be one of ${issue.values.map((value) => JSON.stringify(value)).join(', ')}`;
  if (issue.code === 'too_small') return `must be ${issue.inclusive ? 'at least' : 'over'} ${issue.minimum}`;
  if (issue.code === 'too_big') return `must be ${issue.inclusive ? 'at most' : 'under'} ${issue.maximum}`;
  if (issue.code === 'unrecognized_keys') return `has no key ${issue.keys.join(', ')}`;
  return issue.code === 'custom' ? `is not valid (${issue.message})` : 'has the wrong form';
}

function readEntry(feature: FeatureSpec, value: unknown, report: Report): FeatureEntry {
  const at = ['features', feature.id];
  if (typeof value === 'boolean') return { enabled: value, options: {} };
  if (!isRecord(value) || !['boolean', 'undefined'].includes(typeof value.enabled)) {
    const message = `"${feature.id}" must be true, false or an object of options, in which "enabled" is true or false.`;
    return {
      enabled: Boolean(feature.onByDefault || feature.protective),
      options: {},
      doubt: report({ kind: 'invalid', path: at, message }),
    };
  }
  const entry: FeatureEntry = { enabled: value.enabled !== false, options: {} };
  for (const [name, given] of Object.entries(value).filter(([key]) => key !== 'enabled')) {
    const spec = Object.hasOwn(feature.options, name) ? feature.options[name] : undefined;
    const result = spec?.schema().safeParse(given);
    const issue = result?.error?.issues[0];
    if (!result) {
      const known = Object.keys(feature.options);
      const message = `"${feature.id}" has no option "${name}", so it is ignored. Its options: ${known.join(', ') || 'none'}.`;
      report({ kind: 'unknown', path: [...at, name], known, message });
    } else if (issue) {
      const path = [...at, name, ...issue.path.filter((step) => typeof step !== 'symbol')];
      const message = `${path.slice(1).join('.')} ${expectation(issue)}. Correct it; until then "${name}" is ignored.`;
      entry.doubt = report({ kind: 'invalid', path, message });
    } else {
      entry.options[name] = result.data;
    }
  }
  return entry;
}

function readSections(
  root: Record<string, unknown>,
  features: readonly FeatureSpec[],
  config: ConfigFile,
  report: Report,
): void {
  const section = (key: string): [string, unknown][] => {
    const value = root[key];
    if (value !== undefined && !isRecord(value))
      report({ kind: 'invalid', path: [key], message: `"${key}" must be an object.` });
    return isRecord(value) ? Object.entries(value) : [];
  };
  const known = ['$schema', 'version', 'features', 'rules', 'hostVersions'];
  for (const key of Object.keys(root).filter((name) => !known.includes(name))) {
    const remedy = features.some(({ id }) => id === key) ? 'Move it into "features".' : `Keys: ${known.join(', ')}.`;
    report({ kind: 'unknown', path: [key], known, message: `"${key}" is ignored here. ${remedy}` });
  }
  if (root.version !== undefined && root.version !== CONFIG_VERSION) {
    const message = `This Hookwright reads version ${CONFIG_VERSION}. Set "version" to that, or upgrade Hookwright.`;
    report({ kind: 'invalid', path: ['version'], message });
  }
  for (const [id, value] of section('features')) {
    const feature = features.find((candidate) => candidate.id === id);
    if (feature) config.features.set(id, readEntry(feature, value, report));
    else {
      const message = `There is no feature "${id}". Check its spelling, or upgrade Hookwright.`;
      report({ kind: 'unknown', path: ['features', id], known: features.map((other) => other.id), message });
    }
  }
  for (const [rule, value] of section('rules')) {
    if (value === 'on' || value === 'off') config.rules[rule] = value;
    else report({ kind: 'invalid', path: ['rules', rule], message: `The rule "${rule}" must be "on" or "off".` });
  }
  for (const [id, value] of section('hostVersions')) {
    const host = HOST_IDS.find((candidate) => candidate === id);
    const path = ['hostVersions', id];
    if (!host)
      report({
        kind: 'unknown',
        path,
        known: [...HOST_IDS],
        message: `There is no host "${id}". Hosts: ${HOST_IDS.join(', ')}.`,
      });
    else if (isVersion(value)) config.hostVersions[host] = value;
    else report({ kind: 'invalid', path, message: `The version of "${id}" must be a full one, such as "2.1.77".` });
  }
}

function textOf(file: string): string {
  const text = readText(file, MAX_CONFIG_BYTES);
  if (text === undefined && unlessMissing(() => lstatSync(file, { throwIfNoEntry: false })))
    throw new UserError(`${file} is a link to a file that is missing. Restore that file, or remove the link.`);
  return text ?? '';
}

function syntaxProblem(source: string, { error, offset }: ParseError): Omit<ConfigProblem, 'file'> {
  const line = source.slice(0, offset).split('\n').length;
  const cause = jsonc()
    .printParseErrorCode(error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
  return { kind: 'syntax', path: [], offset, message: `Line ${line} is not valid JSON (${cause}). Correct it.` };
}

/** What a `hookwright.json` says, as far as it can be read, and what is wrong with it. `text` stands in for the disk. */
export function readConfigFile(file: string, features: readonly FeatureSpec[], text?: string): ConfigFile {
  const config: ConfigFile = { features: new Map(), rules: {}, hostVersions: {}, problems: [] };
  const report: Report = (problem) => {
    config.problems.push({ file, ...problem });
    return `${file}: ${problem.message}`;
  };
  const errors: ParseError[] = [];
  let source: string;
  let root: unknown;
  try {
    source = text ?? textOf(file);
    if (source === '') return config;
    root = parseConfig(source, errors) ?? {};
  } catch (error) {
    const message =
      error instanceof RangeError
        ? 'It is nested too deeply to read. Flatten it.'
        : errorMessage(error).replace(file, 'It');
    return { ...config, unread: report({ kind: 'unreadable', path: [], message }) };
  }

  const [error] = errors;
  // What follows from a syntax error is not worth a report of its own.
  if (isRecord(root)) readSections(root, features, config, error ? () => '' : report);
  else if (!error)
    report({ kind: 'invalid', path: [], message: 'It must hold an object, such as { "version": 1, "features": {} }.' });
  if (error) report(syntaxProblem(source, error));
  const fault = config.problems.find(({ kind, path }) => kind !== 'unknown' && /^(features)?$/.test(path.join('.')));
  if (!fault) return config;

  // The mistake may hide a guard or its rules, which must not switch it off unnoticed.
  const doubt = `${file}: ${fault.message}`;
  for (const { id } of features.filter((feature) => feature.protective && source.includes(feature.id))) {
    config.features.set(id, { enabled: true, options: {}, ...config.features.get(id), doubt });
  }
  // A file that is cut short, or is no JSON text at all, does not even show which names it held.
  const isCutShort = errors.some(({ offset }) => offset >= source.length);
  const isGarbled = error && (source.includes('\0') || !source.includes('{'));
  return isCutShort || isGarbled ? { ...config, unread: doubt } : config;
}
