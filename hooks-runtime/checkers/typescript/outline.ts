// What other files can see of a file: its top-level declarations, less the bodies that cannot change a type.
import { differingNames, type Outlined } from '../tools/text-outline';
import type { Compiler, Node, SourceFile } from './api';

/** In place of a name: whatever a module exports. */
export const EVERY_EXPORT = '*';
/** In place of a name: something that files see without importing it. */
export const GLOBAL = '<global>';

export interface Declaration extends Outlined {
  statement: Node;
  /** Of an import or re-export: its name in the other module. */
  imported?: string;
}

export function outlineOf(ts: Compiler, file: SourceFile): Declaration[] {
  const isModule = ts.isExternalModule(file);
  const isCommonJs = !isModule && /\.[cm]?jsx?$/.test(file.fileName) && /\b(require|exports)\b/.test(file.text);
  return file.statements.flatMap((statement) => {
    const bindings = bindingsOf(ts, statement);
    if (bindings) return bindings;
    const names = isModule ? namesOf(ts, statement) : [isCommonJs ? EVERY_EXPORT : GLOBAL];
    return [{ names, statement, ...shapeOf(ts, statement) }];
  });
}

/** One declaration for each name of an import or an export list. */
function bindingsOf(ts: Compiler, statement: Node): Declaration[] | undefined {
  const { ImportDeclaration, ExportDeclaration } = ts.SyntaxKind;
  if (statement.kind !== ImportDeclaration && statement.kind !== ExportDeclaration) return undefined;
  const { importClause, exportClause, moduleSpecifier } = statement;
  const list = importClause?.namedBindings ?? exportClause;
  const pairs = list?.elements?.map(({ name, propertyName = name }) => [name?.text, propertyName?.text]) ?? [];
  if (importClause?.name) pairs.push([importClause.name.text, 'default']);
  if (list?.name) pairs.push([list.name.text, EVERY_EXPORT]);
  if (!list && !importClause) pairs.push([statement.kind === ExportDeclaration ? EVERY_EXPORT : '', EVERY_EXPORT]);
  return pairs.map(([name = '', source = ''], index) => ({
    names: [name],
    shape: [statement.kind, name, source, moduleSpecifier?.text, isTypeOnly(statement, list?.elements?.[index])].join(),
    mentions: new Set(moduleSpecifier ? [] : [source]),
    statement,
    imported: moduleSpecifier && source,
  }));
}

const isTypeOnly = (statement: Node, element?: Node): boolean =>
  [statement, statement.importClause, element].some((node) => node?.isTypeOnly);

function namesOf(ts: Compiler, statement: Node): string[] {
  const { ExportAssignment, ModuleDeclaration, DefaultKeyword } = ts.SyntaxKind;
  const { kind, name, modifiers, declarationList, expression } = statement;
  if (kind === ExportAssignment) return [statement.isExportEquals ? EVERY_EXPORT : 'default'];
  if (kind === ModuleDeclaration && name && (name.text === 'global' || !ts.isIdentifier(name))) return [GLOBAL];
  // An assignment such as `f.option = 1` adds to the type of `f`.
  const declared = declarationList?.declarations.map((each) => each.name) ?? [name ?? expression?.left];
  const isDefault = modifiers?.some((modifier) => modifier.kind === DefaultKeyword);
  return [
    ...declared.flatMap((node) => (node ? [...shapeOf(ts, node).mentions] : [])),
    ...(isDefault ? ['default'] : []),
  ];
}

function shapeOf(ts: Compiler, root: Node): Pick<Declaration, 'shape' | 'mentions'> {
  const [parts, mentions] = [[] as unknown[], new Set<string>()];
  const visit = (node: Node): void => {
    parts.push(node.kind, node.text, node.operator, node.kind === ts.SyntaxKind.VariableDeclarationList && node.flags);
    if (ts.isIdentifier(node)) mentions.add(node.text ?? '');
    const hidden = ts.isFunctionLike(node) && node.type ? node.body : undefined;
    ts.forEachChild(node, (child) => {
      if (child !== hidden) visit(child);
    });
    parts.push(')');
  };
  visit(root);
  return { shape: parts.join(), mentions };
}

/** Some names, with those of all the declarations that are built on them. */
export function withDependents(names: Iterable<string>, outline: readonly Declaration[]): Set<string> {
  const found = new Set(names);
  for (const name of found) {
    for (const declaration of outline)
      if (declaration.mentions.has(name)) for (const other of declaration.names) found.add(other);
  }
  return found;
}

/** The names that may mean something else in one text of a file than in another. */
export function changedNames(ts: Compiler, file: string, before: string, after: string): Set<string> {
  if (before === after) return new Set();
  // In JavaScript, comments hold types too.
  if (!/\.[cm]?tsx?$/.test(file)) return new Set([EVERY_EXPORT]);
  const [old = [], current = []] = [before, after].map((text) =>
    outlineOf(ts, ts.createSourceFile(file, text, ts.ScriptTarget.Latest)),
  );
  return withDependents(differingNames(old, current), current);
}
