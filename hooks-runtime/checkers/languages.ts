import { extname } from 'node:path';

/** Programming languages, with their extensions. Prose, data and styles are not worth a notice. */
const EXTENSIONS: Record<string, string> = {
  C: 'c h',
  'C#': 'cs',
  'C++': 'cc cpp cxx hh hpp hxx',
  Astro: 'astro',
  Clojure: 'clj cljc cljs',
  Dart: 'dart',
  Elixir: 'ex exs',
  Erlang: 'erl hrl',
  'F#': 'fs fsx',
  Go: 'go',
  Groovy: 'groovy',
  Haskell: 'hs',
  Java: 'java',
  JavaScript: 'js jsx cjs mjs',
  Julia: 'jl',
  Kotlin: 'kt kts',
  Lua: 'lua',
  Nix: 'nix',
  'Objective-C': 'm mm',
  OCaml: 'ml mli',
  Perl: 'pl pm',
  PHP: 'php',
  PowerShell: 'ps1 psm1',
  Python: 'py pyi ipynb',
  R: 'r',
  Ruby: 'rb',
  Rust: 'rs',
  Scala: 'scala',
  Shell: 'sh bash ksh zsh',
  Solidity: 'sol',
  Svelte: 'svelte',
  Swift: 'swift',
  Terraform: 'tf',
  TypeScript: 'ts tsx cts mts',
  Vue: 'vue',
  Zig: 'zig',
};

const LANGUAGES = new Map<string, string>(
  Object.entries(EXTENSIONS).flatMap(([name, list]) => list.split(' ').map((ending) => [`.${ending}`, name] as const)),
);

export const languageOf = (file: string): string | undefined => LANGUAGES.get(extname(file).toLowerCase());

const IRREGULAR_IDS: Record<string, string> = { 'C#': 'csharp', 'C++': 'cpp', 'F#': 'fsharp', Shell: 'shellscript' };

/** A file's language as the Language Server Protocol names it. */
export function languageIdOf(file: string): string {
  const language = languageOf(file) ?? extname(file).slice(1);
  return (IRREGULAR_IDS[language] ?? language.toLowerCase()) + (/\.[jt]sx$/.test(file) ? 'react' : '');
}
