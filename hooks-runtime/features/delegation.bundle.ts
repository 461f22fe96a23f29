// Too large for the core bundle, which every event of every user reads.
export { handle } from './delegation/handler';
