import { createInterface } from 'node:readline';
import { toolFailure, ToolProcess, type Launch } from './run-tool';

export interface PeerResponse {
  request_seq: number;
  success: boolean;
  message?: string;
  body?: unknown;
}

/** A worker of ours, which keeps a tool loaded, and takes and answers requests as lines of JSON. */
export class JsonPeer {
  private readonly process: ToolProcess;
  private readonly waiting = new Map<number, (response: PeerResponse) => void>();
  private sequence = 0;

  constructor(launch: Launch, signal: AbortSignal) {
    this.process = new ToolProcess(launch, signal);
    createInterface({ input: this.process.child.stdout }).on('line', (line) => this.receive(line));
  }

  async request<Body>(command: string, args: object): Promise<Body> {
    const seq = ++this.sequence;
    const answered = new Promise<PeerResponse>((resolve) => this.waiting.set(seq, resolve));
    // A line reader may also break at a raw U+2028.
    const line = JSON.stringify({ seq, command, arguments: args }).replace(
      /[\u2028\u2029]/g,
      (separator) => `\\u${separator.charCodeAt(0).toString(16)}`,
    );
    this.process.child.stdin.write(`${line}\n`);
    const { success, message, body } = await this.process.whileRunning(answered);
    if (!success) throw toolFailure(message ?? `${command} failed`);
    return body as Body;
  }

  private receive(line: string): void {
    try {
      const response = JSON.parse(line) as PeerResponse;
      this.waiting.get(response.request_seq)?.(response);
      this.waiting.delete(response.request_seq);
    } catch {
      // Something that a plugin printed.
    }
  }
}
