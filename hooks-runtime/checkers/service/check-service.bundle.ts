// The check service. Hooks load it to start the service; run as a program, it is the service itself.
import { FOLDER_VARIABLE, launchService, spawnRole, type ServiceLaunch } from './launch';
import { CheckService } from './server';

export { surveyCheckers } from '../survey';

export const startService = (launch: Omit<ServiceLaunch, 'bundle'>, frozen: number | undefined): Promise<void> =>
  launchService({ ...launch, bundle: __filename }, frozen);

async function main(role: string | undefined, project = ''): Promise<void> {
  const launch = { bundle: __filename, project, folder: process.env[FOLDER_VARIABLE] ?? '', env: process.env };
  if (!launch.folder) return;
  if (role === 'start') {
    spawnRole('serve', launch, ['ignore', 'ignore', 'ignore', 'ipc']).on('disconnect', () => process.exit());
  } else if (role === 'serve') {
    await new CheckService(launch).start();
    if (process.connected) process.disconnect();
  }
}

if (require.main === module) void main(process.argv[2], process.argv[3]);
