package queue

// This file adds jobs.

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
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
	if idempotencyKey != "" {
		earlierID, err := q.claim(ctx, idempotencyKey, j)
		if err != nil {
			return "", false, err
		}
		if earlierID != j.ID {
			// The earlier request may have got no further than the claim. This one then takes its place.
			j.ID = earlierID
			if _, err := q.Status(ctx, j.ID); !errors.Is(err, ErrUnknown) {
				return j.ID, false, err
			}
		}
	}
	isNew, err = q.publishOnce(ctx, j.message())
	if hasCode(err, storeFailed) && strings.Contains(err.Error(), "maximum messages") {
		return "", false, ErrFull
	}
	return j.ID, isNew, err
}

// A claim ties an idempotency key to a job.
type claim struct {
	ID string `json:"id"`
	// Check tells whether a retry has the same input. A plain hash would outlive the input, and let guesses at it be
	// tested. This one is keyed with the idempotency key, which is not stored.
	Check []byte `json:"check"`
}

// claim returns the ID that an idempotency key stands for, which is j's if the key is new for j's circuit.
func (q *Queue) claim(ctx context.Context, key string, j Job) (id string, _ error) {
	hash := sha256.Sum256(fmt.Appendf(nil, "%q %q", j.Circuit, key))
	subject := keysPrefix + hex.EncodeToString(hash[:])
	mac := hmac.New(sha256.New, []byte(key))
	fmt.Fprintln(mac, j.Digest, j.Reduce)
	mac.Write(j.Input)
	ours := claim{ID: j.ID, Check: mac.Sum(nil)}
	data, err := json.Marshal(ours)
	if err != nil {
		return "", err
	}
	for {
		if isFirst, err := q.publishOnce(ctx, &nats.Msg{Subject: subject, Data: data}); isFirst || err != nil {
			return j.ID, err
		}
		message, err := last(ctx, q.keys, subject)
		if err != nil {
			return "", err
		}
		if message == nil { // it has just expired
			continue
		}
		var earlier claim
		if err := json.Unmarshal(message.Data, &earlier); err != nil {
			return "", fmt.Errorf("read %s: %w", subject, err)
		}
		if !hmac.Equal(earlier.Check, ours.Check) {
			return "", ErrKeyReused
		}
		return earlier.ID, nil
	}
}
