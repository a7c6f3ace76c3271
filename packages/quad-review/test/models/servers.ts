import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { crc32 } from "node:zlib";
import { onTestFinished } from "vitest";
import { CLEAN } from "../replies.ts";

async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

/** Answers every request with the same body. */
export async function startFixedServer(type, body) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push({ url: request.url, headers: request.headers });
    request.resume();
    response.writeHead(200, { "content-type": type, connection: "close" }).end(body);
  });
  return { url: await listen(server), requests };
}

/** Tunnels whatever host it is asked for to `target`. */
export async function startProxy(target) {
  const tunnels = [];
  const server = createServer().on("connect", ({ url, headers }, client) => {
    tunnels.push({ to: url, login: headers["proxy-authorization"] });
    const upstream = connect(Number(new URL(target).port), "127.0.0.1", () => {
      client.write("HTTP/1.1 200 Connection Established\r\n\r\n");
      client.pipe(upstream).pipe(client);
    });
    for (const socket of [client, upstream]) socket.on("error", () => {}).unref();
  });
  return { url: await listen(server), tunnels };
}

/** Bedrock's ConverseStream, in the binary framing of AWS event streams. */
export function startBedrock() {
  const events = {
    messageStart: { role: "assistant" },
    contentBlockDelta: { contentBlockIndex: 0, delta: { text: CLEAN } },
    contentBlockStop: { contentBlockIndex: 0 },
    messageStop: { stopReason: "end_turn" },
    metadata: { usage: { inputTokens: 3000, outputTokens: 9, totalTokens: 3009 } },
  };
  const body = Buffer.concat(Object.entries(events).map(toFrame));
  return startFixedServer("application/vnd.amazon.eventstream", body);
}

function toFrame([type, payload]) {
  const u32 = (value) => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
  const withChecksum = (bytes) => Buffer.concat([bytes, u32(crc32(bytes))]);
  const fields = Object.entries({ ":message-type": "event", ":event-type": type });
  const headers = Buffer.concat(
    fields.flatMap(([name, value]) => {
      return [[name.length], name, [7, 0, value.length], value].map((part) => Buffer.from(part));
    }),
  );
  const body = Buffer.from(JSON.stringify(payload));
  const lengths = Buffer.concat([u32(16 + headers.length + body.length), u32(headers.length)]);
  return withChecksum(Buffer.concat([withChecksum(lengths), headers, body]));
}

/** Google credentials whose token comes from a server on loopback. */
export async function googleCredentials(subjectFile) {
  const token = { access_token: "vertex-token", token_type: "Bearer", expires_in: 3600 };
  const { url } = await startFixedServer("application/json", JSON.stringify(token));
  return JSON.stringify({
    type: "external_account",
    audience: "dummy",
    subject_token_type: "urn:ietf:params:oauth:token-type:jwt",
    token_url: url,
    credential_source: { file: subjectFile },
  });
}

/** With these, neither cloud's library can look for a metadata server, whatever else goes wrong. */
export const NO_METADATA = { AWS_EC2_METADATA_DISABLED: "true", METADATA_SERVER_DETECTION: "none" };
