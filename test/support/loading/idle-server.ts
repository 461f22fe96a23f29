import { serveOnLoopback } from '../loopback';

/** Lends an address of our own to a host that needs one for a model or an http hook, and should have no use for it. */
export async function withIdleServer<Result>(use: (url: string) => Promise<Result>): Promise<Result> {
  const server = await serveOnLoopback(async (_request, response) => void response.writeHead(404).end());
  try {
    return await use(server.url);
  } finally {
    server.close();
  }
}
