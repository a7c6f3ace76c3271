// diffprism listens on every interface and has no setting for that. Loaded first, this keeps it local.

import { Server } from "node:net";

// oxlint-disable-next-line typescript/unbound-method -- the proxy passes its server on
Server.prototype.listen = new Proxy(Server.prototype.listen, {
  apply(listen, server, [address, ...rest]: [number | { port: number }, ...unknown[]]) {
    const port = typeof address === "object" ? address.port : address;
    const callback = rest.find((argument) => typeof argument === "function");
    return Reflect.apply(listen, server, [{ port, host: "127.0.0.1" }, callback]) as Server;
  },
});
