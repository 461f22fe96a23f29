import type { Tone } from '../../activity/views/runs';
import { icon } from './dom';

const ICONS: Record<Tone, string> = {
  ok: 'pass',
  note: 'comment',
  warning: 'warning',
  error: 'error',
  off: 'circle-slash',
};

/** Health never rests on colour alone. */
export const toneIcon = (tone: Tone): HTMLElement => icon(ICONS[tone], tone);
