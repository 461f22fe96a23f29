import { UserError } from '../../../base/errors';
import { withRemedy } from '../../../contract/skip-reason';

export const notInstalled = (command: string): UserError =>
  new UserError(withRemedy('it is not installed.', `install it with \`${command}\`.`));

export const notApproved = (): UserError =>
  new UserError(
    withRemedy('it would run code from this project, which is not approved.', 'approve it with `hookwright trust`.'),
  );
