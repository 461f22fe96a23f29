const LEFT_TO_USER = ' The user can ';

/** Why a checker was skipped, worded for the model, which is to leave the remedy to the user. */
export const withRemedy = (cause: string, remedy: string): string => cause + LEFT_TO_USER + remedy;

/** Reasons travel and are stored as text, so this takes one apart again. */
export function causeAndRemedy(reason: string): { cause: string; remedy?: string } {
  const [cause = '', remedy] = reason.split(LEFT_TO_USER);
  return { cause, remedy };
}

export const addressedToUser = (reason: string): string => reason.replaceAll(LEFT_TO_USER, ' You can ');
