import { extname, join } from 'node:path';
import { UserError } from '../../../base/errors';
import { displayPath } from '../../../base/paths';
import { DEFAULT_HOST, HOST_IDS, INSTALL_SCOPES, placesOf } from '../../../contract/places';
import { hosts, layoutOf } from '../../../hosts/hosts';
import { matcherFaults } from '../../../hosts/matchers/matcher-faults';
import type { HostEvent } from '../../../hosts/model';
import { parseJsonObject, requireEvent } from '../../debug/occurrence';
import { fieldText, readField } from '../../editing/field-values';
import { planAdd } from '../../editing/hook-changes';
import type { Plan } from '../../editing/plan';
import { planAndApply } from '../../manifests/edit/file-change';
import { exposedLocalNotes } from '../../install/git-ignore';
import { hookScopesOf, standardSource } from '../../manifests/sources/standard';
import { recipes } from '../../recipes/gallery';
import { planRecipe } from '../../recipes/recipe';
import { LANGUAGES, scriptFile, scriptNameFault, type Language, type Site } from '../../scaffold/launch';
import { planScaffold } from '../../scaffold/scaffold';
import { printable } from '../../wording';
import { columns } from '../columns';
import { UsageError, type Command, type Invocation, type Option, type Result } from '../command';
import { diffText } from '../diff-text';
import { warnInSubfolder } from '../subfolder';

const RECIPE_TEMPLATES = join(__dirname, '..', 'media', 'recipes');
const EXTENSIONS = Object.values(LANGUAGES)
  .map(({ extension }) => extension)
  .join(', ');

/** The options that are a handler's field of the same name. */
const FIELD_OPTIONS = ['command', 'url', 'prompt', 'timeout'];

/** The options that say what to add. */
const hookOptions: Record<string, Option> = {
  event: { type: 'string', value: 'NAME', help: 'The event to run on; "hookwright events" lists them' },
  matcher: { type: 'string', value: 'TEXT', help: 'Only for these tools or values, such as "Edit|Write"' },
  script: { type: 'string', value: 'NAME', help: `Write a new script to start from, and run that (${EXTENSIONS})` },
  command: { type: 'string', value: 'TEXT', help: 'Run this command' },
  url: { type: 'string', value: 'URL', help: 'Post the payload to this URL' },
  prompt: { type: 'string', value: 'TEXT', help: 'Ask a model this' },
  timeout: { type: 'string', value: 'SECONDS', help: 'How long it may take' },
  fields: {
    type: 'string',
    value: 'JSON',
    help: 'Other fields of the handler, such as {"async": true} or {"type": "agent"}',
  },
  variable: { type: 'string', value: 'NAME', help: 'The environment variable that a recipe asks for' },
};

function refuseOthers({ text }: Invocation, allowed: readonly string[], what: string): void {
  const stray = Object.keys(hookOptions).find((option) => text(option) !== undefined && !allowed.includes(option));
  if (stray) throw new UsageError(`--${stray} does not go with ${what}.`);
}

function recipeList(): Result {
  const listed = recipes.map(({ id, title, summary, questions = [] }) => ({
    id,
    title,
    summary,
    options: questions.map((question) => `--${question.id}`),
  }));
  const rows = listed.map(({ id, summary, options }) => [
    id,
    summary + (options.length > 0 ? ` Takes ${options.join(', ')}.` : ''),
  ]);
  return {
    exitCode: 0,
    text: `Recipes for ${hosts[DEFAULT_HOST].name}\n\n${columns(rows)}`,
    json: { recipes: listed },
  };
}

function recipePlan(invocation: Invocation, site: Site): Plan | undefined {
  const recipe = recipes.find(({ id }) => id === invocation.text('recipe'));
  if (!recipe) return undefined;
  if (site.source.host !== DEFAULT_HOST)
    throw new UserError(
      `Recipes are for ${hosts[DEFAULT_HOST].name}. Add one there, then convert it with "hookwright port".`,
    );
  const { questions = [] } = recipe;
  refuseOthers(
    invocation,
    questions.map(({ id }) => id),
    `the recipe ${recipe.id}`,
  );
  const answers = questions.map((question) => {
    const answer = invocation.text(question.id) ?? question.suggestion;
    const fault = question.fault(answer);
    if (fault) throw new UsageError(`--${question.id}: ${fault}`);
    return [question.id, answer] as const;
  });
  return planRecipe(recipe, Object.fromEntries(answers), site, RECIPE_TEMPLATES);
}

/** A handler of the first type that has all it needs, with each field checked as Add Hook checks it. */
function handlerFrom(given: Record<string, unknown>, { source }: Site, event: HostEvent): Record<string, unknown> {
  const { type: named, ...values } = given;
  const { name: host, handlers } = hosts[source.host];
  const { command, timeout } = layoutOf(source).handler;
  const spellings = new Map(Object.entries({ command: command[0], timeout: timeout[0] }));
  const wanted = named ?? ('command' in values ? 'command' : undefined);
  const model = handlers.find(({ type, fields }) =>
    wanted ? type === wanted : fields.some(({ name, required }) => required && name in values),
  );
  if (!model)
    throw new UsageError(
      `Say what the hook runs. ${host} has only ${handlers.map(({ type }) => type).join(', ')} handlers; see "hookwright add --help".`,
    );
  if (!event.handlerTypes.includes(model.type))
    throw new UserError(
      `${event.name} does not run ${model.type} handlers. It takes ${event.handlerTypes.join(', ')}.`,
    );
  const spelled = Object.keys(values).map((name) => spellings.get(name) ?? name);
  const lacking = model.fields.filter(({ name, required }) => required && !spelled.includes(name));
  const entries = [...Object.keys(values), ...lacking.map(({ name }) => name)].map((name) => {
    const field = model.fields.find((one) => one.name === (spellings.get(name) ?? name));
    if (!field) throw new UsageError(`${host}'s ${model.type} handlers have no field "${name}".`);
    const reading = readField(field, fieldText(values[name]));
    if (reading.fault !== undefined) throw new UsageError(`${name}: ${reading.fault}`);
    return [name, reading.value] as const;
  });
  return { type: model.type, ...Object.fromEntries(entries) };
}

function scriptOf(name: string, site: Site): { file: string; language: Language } {
  const language = (Object.keys(LANGUAGES) as Language[]).find((id) => LANGUAGES[id].extension === extname(name));
  const fault = scriptNameFault(name);
  if (!language || fault) throw new UsageError(`--script: ${fault ?? `End the name with one of ${EXTENSIONS}.`}`);
  return { file: scriptFile(site, name), language };
}

function hookPlan(invocation: Invocation, site: Site): Plan {
  const [name, matcher, script, fields = '{}'] = ['event', 'matcher', 'script', 'fields'].map(invocation.text);
  if (name === undefined)
    throw new UsageError('Give --event and what to run, or --recipe. See "hookwright add --help".');
  const { host } = site.source;
  const event = requireEvent(host, name, '--event');
  if (matcher && !event.matcher) throw new UsageError(`${event.name} ignores a matcher. Leave out --matcher.`);
  const [allowed, what] = script === undefined ? [FIELD_OPTIONS, '--event'] : [['script', 'timeout'], '--script'];
  refuseOthers(invocation, ['event', 'matcher', 'fields', ...allowed], what);

  const named = FIELD_OPTIONS.map((option) => [option, invocation.text(option)] as const).filter(
    ([, value]) => value !== undefined,
  );
  const given = { ...Object.fromEntries(named), ...parseJsonObject(fields, '--fields') };
  const handlerWith = (more: object): Record<string, unknown> => handlerFrom({ ...more, ...given }, site, event);
  const plan =
    script === undefined
      ? planAdd(site.source, { event: event.name, matcher, handler: handlerWith({}) })
      : planScaffold({ ...scriptOf(script, site), event, matcher, complete: handlerWith }, site);
  const doubts = matcherFaults(host, event.name, matcher ?? '').map(({ cause, remedy }) => `${cause} ${remedy}`);
  return { ...plan, warnings: [...doubts, ...plan.warnings] };
}

function siteOf({ cwd, env, text }: Invocation): Site {
  const host = HOST_IDS.find((id) => id === text('host')) ?? DEFAULT_HOST;
  const scope = INSTALL_SCOPES.find((name) => name === text('scope')) ?? 'project';
  const places = placesOf(cwd, env);
  const scopes = hookScopesOf(places, host);
  if (!scopes.includes(scope))
    throw new UserError(`${hosts[host].name} has no ${scope} scope. Use --scope ${scopes.join(' or ')}.`);
  return { source: standardSource(places, host, scope), places, platform: process.platform, env };
}

export const addCommand: Command = {
  name: 'add',
  summary: 'Add a hook: a command, a new script or a ready-made recipe',
  options: {
    ...hookOptions,
    recipe: { type: 'string', choices: recipes.map(({ id }) => id), help: 'Add a ready-made hook instead' },
    list: { type: 'boolean', help: 'Describe the recipes' },
    host: { type: 'string', choices: HOST_IDS, help: `Whose hook it is (default: ${DEFAULT_HOST})` },
    scope: { type: 'string', choices: INSTALL_SCOPES, help: 'Where it goes (default: project)' },
    'dry-run': { type: 'boolean', help: 'Show the changes, and write nothing' },
  },
  async run(invocation) {
    if (invocation.flag('list')) return recipeList();
    warnInSubfolder(invocation);
    const [{ cwd }, site, dryRun] = [invocation, siteOf(invocation), invocation.flag('dry-run')];
    const makePlan = (): Plan => recipePlan(invocation, site) ?? hookPlan(invocation, site);
    const plan = dryRun ? makePlan() : await planAndApply(makePlan);
    const { warnings } = plan;
    const notes = [...(dryRun ? [] : exposedLocalNotes(site.places, plan.changes, site.env)), ...plan.notes];
    const changes = plan.changes.map(({ file, before }) => ({
      file: displayPath(file, cwd),
      action: before === undefined ? 'create' : 'update',
    }));
    const done = dryRun
      ? [...plan.changes.map((change) => diffText(change, cwd)), 'Nothing was written.']
      : [`Added the hook.\n${columns(changes.map(({ file, action }) => [action, file]))}`];
    return {
      exitCode: 0,
      text: printable([...done, ...warnings.map((warning) => `Warning: ${warning}`), ...notes].join('\n')),
      json: { dryRun, changes, warnings, notes },
    };
  },
};
