// The part of the compiler API of TypeScript 4.2 to 6 that we call. The project's own copy is loaded, so no types come with it.

export interface Node {
  kind: number;
  pos: number;
  end: number;
  /** Of an identifier or a literal. */
  text?: string;
  name?: Node;
  propertyName?: Node;
  type?: Node;
  body?: Node;
  expression?: Node;
  left?: Node;
  elements?: Node[];
  modifiers?: Node[];
  declarationList?: { declarations: Node[] };
  moduleSpecifier?: Node;
  importClause?: Node;
  namedBindings?: Node;
  exportClause?: Node;
  isExportEquals?: boolean;
  isTypeOnly?: boolean;
  operator?: number;
  flags?: number;
}

export interface SourceFile extends Node {
  fileName: string;
  path: string;
  text: string;
  statements: Node[];
  /** The specifiers of its imports. */
  imports?: Node[];
}

export interface Options {
  outDir?: string;
  declarationDir?: string;
  rootDir?: string;
  baseUrl?: string;
  pathsBasePath?: string;
  paths?: Record<string, string[]>;
}

export interface Config {
  options: Options;
  fileNames: string[];
  projectReferences?: { path: string }[];
}

export interface CompilerDiagnostic {
  file?: SourceFile;
  start?: number;
  length?: number;
  code: number;
  category: number;
  messageText: unknown;
}

export interface Program {
  getSourceFile(file: string): SourceFile | undefined;
  getSourceFiles(): SourceFile[];
  /** For each file's path, the files that bring it in. `index` counts a file's imports. */
  getFileIncludeReasons(): Map<string, { kind: number; file?: string; index?: number }[]>;
}

export interface LanguageService {
  getProgram(): Program;
  getSyntacticDiagnostics(file: string): CompilerDiagnostic[];
  getSemanticDiagnostics(file: string): CompilerDiagnostic[];
  dispose(): void;
}

export interface Compiler {
  sys: {
    useCaseSensitiveFileNames: boolean;
    fileExists(file: string): boolean;
    directoryExists(folder: string): boolean;
    readFile(file: string): string | undefined;
  };
  SyntaxKind: Record<string, number>;
  ScriptTarget: { Latest: number };
  DiagnosticCategory: { Error: number };
  FileIncludeKind: { Import: number };
  ScriptSnapshot: { fromString(text: string): unknown };
  createDocumentRegistry(caseSensitive: boolean): unknown;
  createLanguageService(host: object, registry: unknown): LanguageService;
  createSourceFile(file: string, text: string, target: number): SourceFile;
  getDefaultLibFilePath(options: Options): string;
  getParsedCommandLineOfConfigFile(file: string, options: undefined, host: object): Config | undefined;
  parseJsonConfigFileContent(json: object, host: object, folder: string): Config;
  resolveProjectReferencePath(reference: { path: string }): string;
  flattenDiagnosticMessageText(message: unknown, newLine: string): string;
  getLineAndCharacterOfPosition(file: SourceFile, position: number): { line: number; character: number };
  forEachChild(node: Node, visit: (child: Node) => void): void;
  isExternalModule(file: SourceFile): boolean;
  isFunctionLike(node: Node): boolean;
  isIdentifier(node: Node): boolean;
}

/** The compiler spells every path with forward slashes. */
export const slashed = (path: string): string => (process.platform === 'win32' ? path.replaceAll('\\', '/') : path);
