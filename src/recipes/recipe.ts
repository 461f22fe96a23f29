import { join } from 'node:path';
import { UserError } from '../../base/errors';
import { readForEdit } from '../manifests/edit/file-change';
import { planAdd, type NewHook } from '../editing/hook-changes';
import type { Plan } from '../editing/plan';
import {
  interpreterOf,
  isOnPath,
  LANGUAGES,
  launchCommand,
  newFile,
  pathWord,
  scriptFile,
  type Site,
} from '../scaffold/launch';

/** What a recipe can use while it writes its hook. */
export interface Kitchen {
  platform: NodeJS.Platform;
  env: NodeJS.ProcessEnv;
  /** By question id. */
  answers: Readonly<Record<string, string>>;
  /** Adds a script of media/recipes, in Node or else Python, and gives the command that starts it. */
  script(name: string): string;
  /** Adds another file of media/recipes, and gives its quoted path. */
  file(name: string): string;
  /** Warns when a program is not installed. */
  needs(program: string, remedy: string): void;
}

interface Question {
  id: string;
  prompt: string;
  suggestion: string;
  /** What is wrong with an answer. */
  fault(answer: string): string | undefined;
}

export interface Recipe {
  id: string;
  title: string;
  summary: string;
  /** A codicon's name. */
  icon: string;
  questions?: readonly Question[];
  /** What the user should do or know next. */
  advice?: string;
  hook(kitchen: Kitchen): NewHook;
}

/** `templates` is the folder media/recipes. A file that is already there is the user's own, and is kept. */
export function planRecipe(recipe: Recipe, answers: Kitchen['answers'], site: Site, templates: string): Plan {
  const extra: Plan = { changes: [], warnings: [], notes: [] };
  const copy = (name: string): string => {
    const file = scriptFile(site, name);
    const template = readForEdit(join(templates, name));
    if (template === undefined) throw new UserError(`${join(templates, name)} is missing. Install Hookwright again.`);
    const changes = newFile(file, template, site);
    if (changes.length === 0 && readForEdit(file) !== template)
      extra.warnings.push(`${file} exists already. The hook will use it as it is.`);
    extra.changes.push(...changes);
    return file;
  };
  const hook = recipe.hook({
    platform: site.platform,
    env: site.env,
    answers,
    file: (name) => pathWord(copy(name), site),
    script(name) {
      const language = (['node', 'python'] as const).find((each) => isOnPath(interpreterOf(each, site), site));
      if (!language)
        throw new UserError('This recipe is a script for Node or Python 3, and neither is on PATH. Install one.');
      return launchCommand(copy(name + LANGUAGES[language].extension), language, site);
    },
    needs(program, remedy) {
      if (!isOnPath(program, site)) extra.warnings.push(`${program} is not on PATH, so the hook will fail. ${remedy}`);
    },
  });
  const { changes, warnings, notes } = planAdd(site.source, hook, extra.changes);
  return {
    changes,
    warnings: [...warnings, ...extra.warnings],
    notes: [...(recipe.advice ? [recipe.advice] : []), ...notes],
  };
}
