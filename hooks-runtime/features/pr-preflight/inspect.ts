import { gateInspector } from '../../evidence/state-items';

export const inspect = gateInspector<object>('pr-preflight');
