package circompeer

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"os/exec"
)

//go:embed worker.cjs
var workerScript string

// A worker is a Node.js process that runs worker.cjs. It does one job at a time, and many in its life.
type worker struct {
	process  *exec.Cmd
	requests *json.Encoder
	replies  *json.Decoder
	stderr   bytes.Buffer
}

// A request is a job for a worker: "compile" or "witness".
type request struct {
	Job string `json:"job"`

	Package   string   `json:"package,omitempty"` // the folder of the npm build
	Arguments []string `json:"arguments,omitempty"`

	Generator string `json:"generator,omitempty"` // the path of the .wasm file
	Input     string `json:"input,omitempty"`     // as JSON
	WTNS      string `json:"wtns,omitempty"`      // the path to write the witness to
}

type reply struct {
	Output  string `json:"output"`  // what the compiler or the generator printed
	Status  int    `json:"status"`  // the compiler's exit status
	Failure string `json:"failure"` // why the generator made no witness
}

// ask has a worker do a job. A worker that is called off or dies is not used again.
func (p *Peer) ask(ctx context.Context, job request) (reply, error) {
	if err := ctx.Err(); err != nil {
		return reply{}, err
	}
	w, err := p.takeWorker()
	if err != nil {
		return reply{}, fmt.Errorf("starting Node.js: %w", err)
	}
	keepAlive := context.AfterFunc(ctx, w.kill)
	answer, err := w.do(job)
	isAlive := keepAlive()
	if !isAlive {
		w.stop()
		return reply{}, ctx.Err()
	}
	if err != nil {
		w.stop()
		return reply{}, fmt.Errorf("the %s job ended Node.js: %w\n%s", job.Job, err, &w.stderr)
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.idle = append(p.idle, w)
	return answer, nil
}

func (p *Peer) takeWorker() (*worker, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if len(p.idle) == 0 {
		return startWorker()
	}
	w := p.idle[0]
	p.idle = p.idle[1:]
	return w, nil
}

func (p *Peer) stopWorkers() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for _, w := range p.idle {
		w.stop()
	}
	p.idle = nil
}

func startWorker() (*worker, error) {
	// circom recurses over long expressions, for which Node's default stack of under 1 MB is too small.
	w := &worker{process: exec.Command("node", "--stack-size=4000", "--eval", workerScript)}
	w.process.Stderr = &w.stderr
	stdin, err := w.process.StdinPipe()
	if err != nil {
		return nil, err
	}
	stdout, err := w.process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	w.requests = json.NewEncoder(stdin)
	w.replies = json.NewDecoder(stdout)
	return w, w.process.Start()
}

func (w *worker) do(job request) (reply, error) {
	if err := w.requests.Encode(job); err != nil {
		return reply{}, err
	}
	var answer reply
	err := w.replies.Decode(&answer)
	return answer, err
}

// kill fails only if the process has ended already.
func (w *worker) kill() { _ = w.process.Process.Kill() }

func (w *worker) stop() {
	w.kill()
	_ = w.process.Wait() // it reports the kill
}
