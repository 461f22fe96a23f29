import { createPatch, FILE_HEADERS_ONLY } from 'diff';
import * as vscode from 'vscode';
import { DEFAULT_HOST, type Places } from '../../../contract/places';
import { sourcePath } from '../../manifests/labels';
import type { Plan } from '../../editing/plan';
import { recipes } from '../../recipes/gallery';
import { planRecipe, type Recipe } from '../../recipes/recipe';
import { requireTrust } from '../apply-changes';
import { Projects } from '../projects/projects';
import { askText, pick } from '../prompts';
import { plainNotice, type Services } from '../services';
import { RECIPE_SCHEME } from './contributions';
import type { HookArgument } from '../projects/hook-argument';
import { HookEditor } from '../projects/hook-editor';
import { askSource } from './questions';

interface Preview {
  uri: vscode.Uri;
  text: string;
  add(): Promise<void>;
}

function previewText({ title, summary }: Recipe, { changes, warnings, notes }: Plan, places: Places): string {
  const heading = [
    title,
    summary,
    ...notes,
    ...warnings.map((warning) => `Warning: ${warning}`),
    'Nothing is written yet.',
  ];
  const patches = changes
    .toReversed()
    .map(({ file, before = '', after = '' }) =>
      createPatch(sourcePath(file, places), before, after, undefined, undefined, { headerOptions: FILE_HEADERS_ONLY }),
    );
  return [`${heading.map((line) => `# ${line}`).join('\n')}\n`, ...patches].join('\n');
}

/** Offers the recipes, and shows all that one would write before it does. */
export class RecipeGallery implements vscode.Disposable {
  private readonly provider: vscode.Disposable;
  private preview: Preview | undefined;
  private shown = 0;

  constructor(private readonly services: Services) {
    this.provider = vscode.workspace.registerTextDocumentContentProvider(RECIPE_SCHEME, {
      provideTextDocumentContent: () => this.preview?.text,
    });
  }

  async browse(argument: HookArgument): Promise<void> {
    requireTrust();
    const { places } = await this.services.get(Projects).pick(argument?.project);
    const items = recipes.map((recipe) => ({
      label: recipe.title,
      detail: recipe.summary,
      iconPath: new vscode.ThemeIcon(recipe.icon),
      recipe,
    }));
    const { recipe } = await pick('Recipes for Claude Code', 'Choose a recipe to preview', items);
    const answers: Record<string, string> = {};
    for (const question of recipe.questions ?? []) {
      answers[question.id] = await askText(recipe.title, question.prompt, question.suggestion, (text) =>
        question.fault(text),
      );
    }
    const source = await askSource(recipe.title, places, DEFAULT_HOST);
    const site = { source, places, platform: process.platform, env: process.env };
    const plan = (): Plan => planRecipe(recipe, answers, site, this.services.context.asAbsolutePath('media/recipes'));
    const editor = this.services.get(HookEditor);
    const target = sourcePath(source.file, places);
    await this.show(`Add “${recipe.title}” to ${target}?`, {
      uri: vscode.Uri.from({ scheme: RECIPE_SCHEME, path: `/${++this.shown}/${recipe.title}.diff` }),
      text: previewText(recipe, await editor.tryOut(plan), places),
      add: () => editor.apply(`Added “${recipe.title}” to ${target}.`, plan),
    });
  }

  async addPreviewed(): Promise<void> {
    await this.preview?.add();
    await this.close();
  }

  dispose(): void {
    this.provider.dispose();
  }

  private async show(question: string, preview: Preview): Promise<void> {
    await this.close();
    this.preview = preview;
    await vscode.window.showTextDocument(preview.uri, { preview: false });
    void vscode.window.showInformationMessage(plainNotice(question), 'Add Recipe', 'Cancel').then((choice) => {
      if (!choice || this.preview !== preview) return undefined;
      return this.services.attempt(() => (choice === 'Cancel' ? this.close() : this.addPreviewed()));
    });
  }

  private async close(): Promise<void> {
    this.preview = undefined;
    const { tabGroups } = vscode.window;
    const isPreview = ({ input }: vscode.Tab): boolean =>
      input instanceof vscode.TabInputText && input.uri.scheme === RECIPE_SCHEME;
    await tabGroups.close(tabGroups.all.flatMap(({ tabs }) => tabs.filter(isPreview)));
  }
}
