// Reads one request a line from standard input, and writes one reply a line. worker.go has their fields.
// An exception that escapes from a job ends the process, and the Go side reports it.
'use strict'
const fs = require('fs')
const path = require('path')
const readline = require('readline')

const crashStatus = 101 // as for a panic of the native build

// Thrown to leave the compiler when it calls exit.
class Exit {
  constructor(status) {
    this.status = status
  }
}

// The compiler's code is kept between jobs, so that V8 translates and tunes it only once.
let compilerModule

async function compile(request) {
  const { CircomRunner, bindings } = require(request.package)
  compilerModule ??= await WebAssembly.compile(fs.readFileSync(path.join(request.package, 'circom.wasm')))

  const files = watchedFiles()
  const exit = (status) => {
    throw new Exit(status)
  }
  const runner = new CircomRunner({
    args: request.arguments,
    env: {},
    preopens: { '/': '/' },
    bindings: { ...bindings, exit, fs: files.fs },
  })
  runner.compile = () => compilerModule
  try {
    await runner.execute()
    return { status: 0, output: files.printed() }
  } catch (thrown) {
    if (thrown instanceof Exit) {
      return { status: thrown.status, output: files.printed() }
    }
    if (thrown instanceof WebAssembly.RuntimeError || thrown instanceof RangeError) {
      return { status: crashStatus, output: files.printed() + thrown.message }
    }
    throw thrown
  } finally {
    files.closeAll()
  }
}

// Returns an fs that collects what goes to standard output and error, and knows which files are still open.
function watchedFiles() {
  const chunks = []
  const open = new Set()
  const watched = {
    ...fs,
    openSync(...args) {
      const fd = fs.openSync(...args)
      open.add(fd)
      return fd
    },
    closeSync(fd) {
      open.delete(fd)
      fs.closeSync(fd)
    },
    writeSync(fd, bytes, offset, length, position) {
      if (open.has(fd)) {
        return fs.writeSync(fd, bytes, offset, length, position)
      }
      chunks.push(Buffer.from(bytes.subarray(offset, offset + length)))
      return length
    },
  }
  return {
    fs: watched,
    printed: () => Buffer.concat(chunks).toString(),
    closeAll: () => open.forEach((fd) => fs.closeSync(fd)),
  }
}

// Runs a generator through the script that circom wrote beside it. Each witness gets a new instance, because one
// that has failed keeps its old messages.
async function witness(request) {
  const script = path.join(path.dirname(request.generator), 'witness_calculator.js')
  const newCalculator = require(script)
  delete require.cache[require.resolve(script)]
  const code = fs.readFileSync(request.generator)
  const input = JSON.parse(request.input)

  let output = ''
  console.log = (line) => {
    output += line + '\n'
  }
  let wtns
  try {
    const calculator = await newCalculator(code)
    wtns = await calculator.calculateWTNSBin(input, true)
  } catch (thrown) {
    return { output, failure: String(thrown) }
  }
  fs.writeFileSync(request.wtns, wtns)
  return { output }
}

async function serve() {
  const jobs = { compile, witness }
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const request = JSON.parse(line)
    const reply = await jobs[request.job](request)
    process.stdout.write(JSON.stringify(reply) + '\n')
  }
}

serve()
