import { connect } from 'node:net';
import { NO_ANSWER, patienceFor, serviceAddress, type CheckReply, type CheckRequest } from './findings-service';

/** The service's reply, or undefined if it isn't running or ends first. Rejects if it hangs. */
export function askService(request: CheckRequest): Promise<CheckReply | undefined> {
  return new Promise((resolve, reject) => {
    let address: string;
    try {
      address = serviceAddress(request.places.project);
    } catch {
      return resolve(undefined);
    }
    let received = '';
    const socket = connect(address).setEncoding('utf8');
    socket.setTimeout(patienceFor(request), () => {
      reject(new Error(NO_ANSWER));
      socket.destroy();
    });
    socket.on('data', (text: string) => {
      received += text;
      if (received.endsWith('\n')) socket.destroy();
    });
    socket.on('error', () => {});
    socket.on('close', () => resolve(received.endsWith('\n') ? (JSON.parse(received) as CheckReply) : undefined));
    socket.write(`${JSON.stringify(request)}\n`);
  });
}
