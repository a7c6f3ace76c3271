// `node call.ts URL NAME [JSON]` makes one request as the page would, for a test that is a shell script.
const [url = "", name, json = "{}"] = process.argv.slice(2);
const fragment = new URLSearchParams(new URL(url).hash.slice(1));
const response = await fetch(new URL(`/api/${name}`, url), {
  method: "POST",
  headers: { authorization: `Bearer ${fragment.get("token")}` },
  body: JSON.stringify({ inputId: fragment.get("input"), ...JSON.parse(json) }),
});
process.stdout.write(`${await response.text()}\n`);
