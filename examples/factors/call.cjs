// Usage: node call.cjs Verifier.sol calldata.hex
// Deploys a Groth16 verifier on an in-memory EVM and sends it the call. It exits with 1 on a revert.
const fs = require("node:fs");
const solc = require("solc");
const { createEVM } = require("@ethereumjs/evm");

async function main(contractFile, calldataFile) {
  const { contracts, errors } = JSON.parse(solc.compile(JSON.stringify({
    language: "Solidity",
    sources: { verifier: { content: fs.readFileSync(contractFile, "utf8") } },
    settings: { outputSelection: { verifier: { Verifier: ["evm.bytecode.object"] } } },
  })));
  if (!contracts) throw new Error(errors.map((e) => e.formattedMessage).join("\n"));

  const evm = await createEVM();
  const send = (hex, to) => evm.runCall({ to, data: Buffer.from(hex.trim().replace(/^0x/, ""), "hex"), gasLimit: 16_000_000n });
  const deployed = await send(contracts.verifier.Verifier.evm.bytecode.object);
  if (deployed.execResult.exceptionError) throw new Error(`deploy: ${deployed.execResult.exceptionError.error}`);

  const { execResult } = await send(fs.readFileSync(calldataFile, "utf8"), deployed.createdAddress);
  console.log(execResult.exceptionError ? "reverted" : "accepted");
  process.exitCode = execResult.exceptionError ? 1 : 0;
}

main(process.argv[2], process.argv[3]);
