// node snarkjs.cjs SNARKJS OUTPUT does the jobs on standard input, which snarkjs_test.go describes.
const fs = require("fs");
const snarkjs = require(process.argv[2]);

const fileOf = (base64) => ({ type: "mem", data: new Uint8Array(Buffer.from(base64, "base64")) });

async function main() {
  const answers = [];
  for (const job of JSON.parse(fs.readFileSync(0))) {
    const { proof, publicSignals } = await snarkjs.groth16.prove(fileOf(job.Key), fileOf(job.Witness));
    const key = await snarkjs.zKey.exportVerificationKey(fileOf(job.Key));
    const accepts = await snarkjs.groth16.verify(key, publicSignals, job.Proof);
    answers.push({ Proof: proof, VerifyingKey: key, AcceptsOurProof: accepts });
  }
  fs.writeFileSync(process.argv[3], JSON.stringify(answers));
  process.exit(0); // snarkjs leaves its workers running
}

main();
