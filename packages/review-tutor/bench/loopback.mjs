// diffprism listens on every interface and has no setting for that. Loaded first, this keeps it local.
import { Server } from "node:net";

// oxlint-disable-next-line typescript/unbound-method -- it is called with its server below
const { listen } = Server.prototype;

Server.prototype.listen = function listenOnLoopback(address, ...rest) {
  const port = typeof address === "object" ? address.port : address;
  const callback = rest.find((argument) => typeof argument === "function");
  return listen.call(this, { port, host: "127.0.0.1" }, callback);
};
