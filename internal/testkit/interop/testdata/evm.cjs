// Reads a list of {source, name, optimize, calls} from standard input. For each it compiles the source, deploys the
// contract of that name, and makes the calls, which are {data, gas}. It prints a list for each contract, with
// {result, gas} for each call: the return data in hexadecimal or an error such as "revert", and the gas that it used.
// The argument is the folder with node_modules.
const fs = require("node:fs");
const path = require("node:path");
const load = require("node:module").createRequire(path.resolve(process.argv[2], "package.json"));

const blockGas = 16_000_000n;

function compile({ source, name, optimize }) {
  const output = JSON.parse(load("solc").compile(JSON.stringify({
    language: "Solidity",
    sources: { "Verifier.sol": { content: source } },
    settings: { optimizer: { enabled: optimize }, outputSelection: { "*": { [name]: ["evm.bytecode.object"] } } },
  })));
  const errors = (output.errors ?? []).filter((e) => e.severity === "error");
  if (errors.length > 0) throw new Error(errors.map((e) => e.formattedMessage).join("\n"));
  return Buffer.from(output.contracts["Verifier.sol"][name].evm.bytecode.object, "hex");
}

async function run(evm, contract) {
  const deployed = await evm.runCall({ data: new Uint8Array(compile(contract)), gasLimit: blockGas });
  if (deployed.execResult.exceptionError) throw new Error(`deploy: ${deployed.execResult.exceptionError.error}`);
  // A transaction starts with its target and the precompiles warm, which makes calls to them cheaper.
  for (const address of [deployed.createdAddress.toString(), ...evm.precompiles.keys()]) {
    evm.journal.addAlwaysWarmAddress(address);
  }
  const outcomes = [];
  for (const call of contract.calls) {
    const { execResult } = await evm.runCall({
      to: deployed.createdAddress,
      data: new Uint8Array(Buffer.from(call.data, "base64")),
      gasLimit: call.gas ? BigInt(call.gas) : blockGas,
    });
    outcomes.push({
      result: execResult.exceptionError?.error ?? Buffer.from(execResult.returnValue).toString("hex"),
      gas: Number(execResult.executionGasUsed),
    });
  }
  return outcomes;
}

async function main() {
  const { Common, Mainnet, Hardfork } = load("@ethereumjs/common");
  const evm = await load("@ethereumjs/evm").createEVM({ common: new Common({ chain: Mainnet, hardfork: Hardfork.Prague }) });
  const outcomes = [];
  for (const contract of JSON.parse(fs.readFileSync(0, "utf8"))) outcomes.push(await run(evm, contract));
  console.log(JSON.stringify(outcomes));
}

main();
