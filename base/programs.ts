import which from 'which';

/** Every place on an environment's PATH that has a program, first to last. */
export function programsOnPath(name: string, env: NodeJS.ProcessEnv): readonly string[] {
  const path = env.PATH ?? env.Path;
  return (path && which.sync(name, { path, all: true, nothrow: true })) || [];
}
