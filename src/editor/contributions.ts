/** An area's share of package.json, as plain data. `npm run generate` merges the areas. */
export interface Contributions {
  commands: readonly {
    command: string;
    title: string;
    icon?: string;
    enablement?: string;
    /** False for a command that needs an argument from a view. */
    palette?: false;
  }[];
  views?: readonly object[];
  menus?: Record<string, readonly object[]>;
  settings?: Record<string, object>;
  activationEvents?: readonly string[];
  /** Any other contribution point that is a list, such as `viewsWelcome` or `grammars`. */
  other?: Record<string, readonly object[]>;
}

export type CommandHandler = (...args: never[]) => unknown;

/** Exactly one handler for each command that an area contributes. */
export type CommandTable<Area extends Contributions> = Record<Area['commands'][number]['command'], CommandHandler>;
