import type { Env, Scratch } from '../scratch';

const DISPLAY_VARIABLES = ['DISPLAY', 'WAYLAND_DISPLAY', 'XAUTHORITY', 'XDG_RUNTIME_DIR'];

/** Whether desktop VS Code could open a window here. `HOOKWRIGHT_EDITOR=code-server` says not to try. */
export function canUseDesktop(): boolean {
  if (process.env.HOOKWRIGHT_EDITOR === 'code-server') return false;
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/** The scratch environment, and the way to the screen. */
export function desktopEnv(scratch: Scratch): Env {
  const display = Object.entries(process.env).filter(([name]) => DISPLAY_VARIABLES.includes(name));
  const cookie = process.env.HOME && { XAUTHORITY: `${process.env.HOME}/.Xauthority` };
  return { ...cookie, ...(Object.fromEntries(display) as Env), ...scratch.env, VSCODE_CLI: '1' };
}

/** The scratch home has no keychain, and the editor would ask for one. */
export const DESKTOP_FLAGS = ['--disable-workspace-trust', '--use-inmemory-secretstorage', '--use-mock-keychain'];
