package queue

// This file ties idempotency keys to jobs.

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// A claim ties an idempotency key to a job. It is stored before the job is.
type claim struct {
	ID string `json:"id"`
	// Check tells whether a retry has the same input. A plain hash would outlive the input, and let guesses at it be
	// tested. This one is keyed with the idempotency key, which is not stored.
	Check []byte `json:"check"`
	// ResultTTL is that of the time when the claim was made. A server may have changed it since.
	ResultTTL time.Duration `json:"result_ttl"`
}

// claim returns the ID that an idempotency key stands for, and whether that job is stored already. The ID is j's if the
// key is new for j's circuit, or if the result of its last job has expired.
func (q *Queue) claim(ctx context.Context, key string, j Job) (id string, isStored bool, _ error) {
	hash := sha256.Sum256(fmt.Appendf(nil, "%q %q", j.Circuit, key))
	mac := hmac.New(sha256.New, []byte(key))
	fmt.Fprintln(mac, j.Digest, j.Reduce)
	mac.Write(j.Input)
	ours := claim{ID: j.ID, Check: mac.Sum(nil), ResultTTL: q.results.CachedInfo().Config.MaxAge}
	data, err := json.Marshal(ours)
	if err != nil {
		return "", false, err
	}
	message := &nats.Msg{Subject: keysPrefix + hex.EncodeToString(hash[:]), Data: data}

	var outdated uint64 // the sequence number of a claim to replace
	for {
		if isFirst, err := q.publishOver(ctx, message, outdated); isFirst || err != nil {
			return j.ID, false, err
		}
		earlier, err := last(ctx, q.keys, message.Subject)
		if err != nil {
			return "", false, err
		}
		if earlier == nil { // it has just expired
			outdated = 0
			continue
		}
		if id, isStored, err := q.follow(ctx, earlier, ours); id != "" || err != nil {
			return id, isStored, err
		}
		outdated = earlier.Sequence
	}
}

// follow returns the ID in an earlier claim, or "" if that ID must not be used again.
func (q *Queue) follow(ctx context.Context, message *jetstream.RawStreamMsg, ours claim) (string, bool, error) {
	var earlier claim
	if err := json.Unmarshal(message.Data, &earlier); err != nil {
		return "", false, fmt.Errorf("read %s: %w", message.Subject, err)
	}
	_, _, err := q.find(ctx, earlier.ID)
	isStored := err == nil
	if !isStored && !errors.Is(err, ErrUnknown) {
		return "", false, err
	}
	// A job that is unknown was either never stored, since its request got no further than the claim, or its result has
	// expired. Only a young claim rules out the second, in which the ID would get a second result.
	if !isStored && time.Since(message.Time) >= min(earlier.ResultTTL, ours.ResultTTL) {
		return "", false, nil
	}
	if !hmac.Equal(earlier.Check, ours.Check) {
		return "", false, ErrKeyReused
	}
	return earlier.ID, isStored, nil
}
