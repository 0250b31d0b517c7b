package queue

// This file adds jobs.

import (
	"context"
	"crypto/rand"
	"errors"
	"net/url"
	"strconv"
	"strings"

	"github.com/nats-io/nats.go"
)

// A Job asks for one proof.
type Job struct {
	ID string
	// Circuit is the name under which it was submitted, and Digest says which keys it needs.
	Circuit, Digest string
	Input           []byte
	Reduce          bool

	sequence uint64 // in the stream of jobs
}

const (
	circuitHeader = "Llzkd-Circuit"
	reduceHeader  = "Llzkd-Reduce"
)

func (j Job) message() *nats.Msg {
	message := nats.NewMsg(jobsPrefix + j.Digest + "." + j.ID)
	message.Header.Set(circuitHeader, url.QueryEscape(j.Circuit))
	message.Header.Set(reduceHeader, strconv.FormatBool(j.Reduce))
	message.Data = j.Input
	return message
}

func jobOf(subject string, header nats.Header, input []byte, sequence uint64) Job {
	j := Job{Input: input, Reduce: header.Get(reduceHeader) == "true", sequence: sequence}
	j.Digest, j.ID, _ = strings.Cut(strings.TrimPrefix(subject, jobsPrefix), ".")
	j.Circuit, _ = url.QueryUnescape(header.Get(circuitHeader)) // only for show, so it may be empty
	return j
}

// Submit refuses a job with these.
var (
	ErrFull      = errors.New("the queue is full")
	ErrKeyReused = errors.New("this Idempotency-Key was used for another input")
)

// Submit gives a job an ID and stores it. If an idempotency key has a job already, it returns that job's ID instead.
func (q *Queue) Submit(ctx context.Context, j Job, idempotencyKey string) (id string, isNew bool, err error) {
	j.ID = rand.Text() // 128 random bits
	var isStored bool
	if idempotencyKey != "" {
		j.ID, isStored, err = q.claim(ctx, idempotencyKey, j)
	}
	if err == nil && !isStored {
		isNew, err = q.publishOnce(ctx, j.message())
	}
	if isFull(err) {
		return "", false, ErrFull
	}
	return j.ID, isNew, err
}
