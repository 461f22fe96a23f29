import type { Contributions } from '../contributions';

export const RECIPE_SCHEME = 'hookwright-recipe';
const IN_PREVIEW = `resourceScheme == ${RECIPE_SCHEME}`;

const VIEW = 'view == hookwright.hooks';
const TRUSTED = 'isWorkspaceTrusted';
const onRow = (word: string): string => `${VIEW} && viewItem =~ /\\b${word}\\b/`;
const CHANGEABLE = `${onRow('editable')} && !(viewItem =~ /\\bours\\b/)`;
/** The editor also takes a tree for empty until it has fetched the rows, and a welcome that then goes takes the focus along. */
const NO_HOOKS = 'hookwright.hasNoRows && workspaceFolderCount != 0 && !hookwright.filtered';

export const contributions = {
  views: [{ id: 'hookwright.hooks', name: 'Hooks', icon: 'media/activity-bar.svg' }],
  commands: [
    { command: 'hookwright.openHook', title: 'Go to Hook' },
    { command: 'hookwright.addHook', title: 'Add Hook', icon: '$(add)', enablement: TRUSTED },
    { command: 'hookwright.view.addHook', title: 'Add Hook', icon: '$(add)', enablement: TRUSTED, palette: false },
    { command: 'hookwright.addRecipe', title: 'Add Hook from Recipe', enablement: TRUSTED },
    { command: 'hookwright.addPreviewedRecipe', title: 'Add This Recipe', icon: '$(check)', enablement: IN_PREVIEW },
    { command: 'hookwright.editHook', title: 'Edit Hook', icon: '$(edit)', enablement: TRUSTED },
    { command: 'hookwright.duplicateHook', title: 'Duplicate Hook', enablement: TRUSTED },
    { command: 'hookwright.moveHook', title: 'Move Hook to Another Scope', enablement: TRUSTED },
    { command: 'hookwright.deleteHook', title: 'Delete Hook', enablement: TRUSTED },
    { command: 'hookwright.pauseHook', title: 'Pause Hook', icon: '$(debug-pause)', enablement: TRUSTED },
    { command: 'hookwright.resumeHook', title: 'Resume Hook', icon: '$(debug-continue)', enablement: TRUSTED },
    { command: 'hookwright.pauseAll', title: 'Pause All Hooks', icon: '$(debug-pause)', enablement: TRUSTED },
    { command: 'hookwright.resumeAll', title: 'Resume All Hooks', icon: '$(debug-continue)', enablement: TRUSTED },
    { command: 'hookwright.undo', title: 'Undo Last Hook Change', enablement: 'hookwright.canUndo' },
    { command: 'hookwright.filterHooks', title: 'Filter Hooks', icon: '$(filter)' },
    { command: 'hookwright.clearFilter', title: 'Clear Filter', icon: '$(filter-filled)', palette: false },
    { command: 'hookwright.groupBySource', title: 'Group Hooks by Source', enablement: '!hookwright.groupedBySource' },
    { command: 'hookwright.groupByEvent', title: 'Group Hooks by Event', enablement: 'hookwright.groupedBySource' },
    { command: 'hookwright.refreshHooks', title: 'Refresh Hooks', palette: false },
  ],
  menus: {
    'editor/title': [{ command: 'hookwright.addPreviewedRecipe', when: IN_PREVIEW, group: 'navigation' }],
    'view/title': [
      { command: 'hookwright.view.addHook', when: VIEW, group: 'navigation@1' },
      { command: 'hookwright.addRecipe', when: VIEW, group: '2_change@1' },
      { command: 'hookwright.filterHooks', when: `${VIEW} && !hookwright.filtered`, group: 'navigation@2' },
      { command: 'hookwright.clearFilter', when: `${VIEW} && hookwright.filtered`, group: 'navigation@2' },
      { command: 'hookwright.groupBySource', when: `${VIEW} && !hookwright.groupedBySource`, group: '0_view@1' },
      { command: 'hookwright.groupByEvent', when: `${VIEW} && hookwright.groupedBySource`, group: '0_view@1' },
      { command: 'hookwright.refreshHooks', when: VIEW, group: '0_view@2' },
      { command: 'hookwright.pauseAll', when: VIEW, group: '2_change@2' },
      { command: 'hookwright.resumeAll', when: VIEW, group: '2_change@3' },
      { command: 'hookwright.undo', when: VIEW, group: '2_change@4' },
      { command: 'hookwright.install', when: VIEW, group: '3_runtime@1' },
      { command: 'hookwright.uninstall', when: VIEW, group: '3_runtime@2' },
    ],
    'view/item/context': [
      ...['inline', '3_change'].flatMap((group) => [
        { command: 'hookwright.addHook', when: onRow('(event|folder)'), group: `${group}@1` },
        { command: 'hookwright.editHook', when: CHANGEABLE, group: `${group}@1` },
      ]),
      { command: 'hookwright.addRecipe', when: onRow('folder'), group: '3_change@2' },
      { command: 'hookwright.duplicateHook', when: CHANGEABLE, group: '3_change@2' },
      { command: 'hookwright.moveHook', when: CHANGEABLE, group: '3_change@3' },
      { command: 'hookwright.deleteHook', when: CHANGEABLE, group: '3_change@4' },
      ...['inline', '2_pause'].flatMap((group) => [
        { command: 'hookwright.pauseHook', when: onRow('pausable'), group: `${group}@2` },
        { command: 'hookwright.resumeHook', when: onRow('paused'), group: `${group}@2` },
        { command: 'hookwright.resumeAll', when: onRow('switch'), group: `${group}@2` },
      ]),
      { command: 'hookwright.pauseAll', when: onRow('folder'), group: '2_pause@1' },
      { command: 'hookwright.install', when: onRow('(runtime|folder)'), group: '4_runtime@1' },
      { command: 'hookwright.uninstall', when: onRow('(runtime|ours)'), group: '4_runtime@2' },
    ],
  },
  other: {
    keybindings: [
      {
        command: 'hookwright.undo',
        key: 'ctrl+z',
        mac: 'cmd+z',
        when: 'focusedView == hookwright.hooks && !inputFocus',
      },
    ],
    viewsWelcome: [
      {
        view: 'hookwright.hooks',
        when: 'workspaceFolderCount == 0',
        contents:
          'Open the project that your agent works in to see its hooks.\n[Open Folder](command:vscode.openFolder)',
      },
      {
        view: 'hookwright.hooks',
        when: 'hookwright.filtered',
        contents: 'No hook matches the filter.\n[Clear Filter](command:hookwright.clearFilter)',
      },
      {
        view: 'hookwright.hooks',
        when: NO_HOOKS,
        contents:
          "No hooks yet. Install Hookwright's, and your agent hears of its lint and type errors as it edits.\n[Install Hooks](command:hookwright.install)\nOr write one of your own.\n[Add Hook](command:hookwright.addHook)\n[Browse Recipes](command:hookwright.addRecipe)\nNew to hooks? [Take the tour](command:hookwright.getStarted).",
      },
      {
        view: 'hookwright.hooks',
        when: `${NO_HOOKS} && !${TRUSTED}`,
        contents:
          'Restricted Mode allows no changes. [Trust this folder](command:workbench.trust.manage) to add hooks.',
      },
    ],
  },
} as const satisfies Contributions;
