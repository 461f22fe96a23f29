import { UserError } from '../../../base/errors';

export const notInstalled = (command: string): UserError =>
  new UserError(`it is not installed. The user can install it with \`${command}\`.`);

export const notApproved = (): UserError =>
  new UserError(
    'it would run code from this project, which is not approved. The user can approve it with `hookwright trust`.',
  );
