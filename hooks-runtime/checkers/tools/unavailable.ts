import { UserError } from '../../../base/errors';

export const notInstalled = (command: string): UserError =>
  new UserError(`it is not installed. The user can install it with \`${command}\`.`);

export const notApproved = (): UserError =>
  new UserError(
    'it would run code from this project, which is not approved. The user can approve it with `hookwright trust`.',
  );

/** A reason is worded for the model, which is to leave the remedy to the user. This is the same for the user to read. */
export const addressedToUser = (reason: string): string => reason.replaceAll('The user can ', 'You can ');
