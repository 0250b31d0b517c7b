// Reads {source, calls} from standard input, compiles and deploys the contract, and prints what each
// call gave: its return data in hexadecimal, or "revert". The argument is the folder with node_modules.
const fs = require("node:fs");
const path = require("node:path");
const load = require("node:module").createRequire(path.resolve(process.argv[2], "package.json"));

function compile(source) {
  const output = JSON.parse(load("solc").compile(JSON.stringify({
    language: "Solidity",
    sources: { "Verifier.sol": { content: source } },
    settings: { optimizer: { enabled: true }, outputSelection: { "*": { "*": ["evm.bytecode.object"] } } },
  })));
  const errors = (output.errors ?? []).filter((e) => e.severity === "error");
  if (errors.length > 0) throw new Error(errors.map((e) => e.formattedMessage).join("\n"));
  return Buffer.from(Object.values(output.contracts["Verifier.sol"])[0].evm.bytecode.object, "hex");
}

async function main() {
  const { source, calls } = JSON.parse(fs.readFileSync(0, "utf8"));
  const { Common, Mainnet, Hardfork } = load("@ethereumjs/common");
  const evm = await load("@ethereumjs/evm").createEVM({ common: new Common({ chain: Mainnet, hardfork: Hardfork.Prague }) });
  const gasLimit = 16_000_000n;
  const deployed = await evm.runCall({ data: new Uint8Array(compile(source)), gasLimit });
  if (deployed.execResult.exceptionError) throw new Error(`deploy: ${deployed.execResult.exceptionError.error}`);
  const results = [];
  for (const call of calls) {
    const data = new Uint8Array(Buffer.from(call, "base64"));
    const { execResult } = await evm.runCall({ to: deployed.createdAddress, data, gasLimit });
    results.push(execResult.exceptionError?.error ?? Buffer.from(execResult.returnValue).toString("hex"));
  }
  console.log(JSON.stringify(results));
}

main();
