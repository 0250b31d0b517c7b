package queue

// This file has the two things that all else is made of: reading a subject, and writing an empty one. Both last through
// the seconds in which a cluster elects a new leader.

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	attemptTime = 3 * time.Second
	retryPause  = 200 * time.Millisecond
	retryTime   = 30 * time.Second
)

// The codes with which JetStream refuses something for lack of room.
const (
	storeFailed   jetstream.ErrorCode = 10077 // a message, as when its stream is full
	storeIsFull   jetstream.ErrorCode = 10023 // a message, when the node's disk is
	accountIsFull jetstream.ErrorCode = 10002 // a message, when its account's share of that is
	cannotReserve jetstream.ErrorCode = 10047 // a stream, on one node
	noNodeFits    jetstream.ErrorCode = 10005 // a stream, in a cluster
)

// isFull reports whether a message was refused for lack of room.
func isFull(err error) bool {
	if hasCode(err, storeFailed) { // which a disk that fails has too
		return strings.Contains(err.Error(), "maximum messages") || strings.Contains(err.Error(), "maximum bytes")
	}
	return hasCode(err, storeIsFull) || hasCode(err, accountIsFull)
}

// retry repeats a request while NATS gives no clear answer. The request must be safe to repeat.
func retry[T any](ctx context.Context, request func(context.Context) (T, error)) (T, error) {
	deadline := time.Now().Add(retryTime)
	for {
		attempt, cancel := context.WithTimeout(ctx, attemptTime)
		answer, err := request(attempt)
		cancel()
		if err == nil || !isPassing(err) || time.Now().After(deadline) || !Pause(ctx, retryPause) {
			return answer, err
		}
	}
}

// isPassing reports whether an error may be gone in a moment.
func isPassing(err error) bool {
	if refusal, isAnswer := errors.AsType[*jetstream.APIError](err); isAnswer {
		// The first code says that another write to the subject is still on its way through the cluster.
		return refusal.ErrorCode == jetstream.JSErrCodeStreamWrongLastSequenceConstant ||
			(refusal.Code == http.StatusServiceUnavailable && !hasCode(err, storeFailed) && !isFull(err))
	}
	for _, passing := range []error{
		context.DeadlineExceeded, nats.ErrTimeout, nats.ErrNoResponders, jetstream.ErrNoStreamResponse,
		nats.ErrReconnectBufExceeded, nats.ErrConnectionReconnecting,
	} {
		if errors.Is(err, passing) {
			return true
		}
	}
	return false
}

// Pause waits for a while, and reports false if ctx ends first.
func Pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}

func hasCode(err error, code jetstream.ErrorCode) bool {
	refusal, isAnswer := errors.AsType[*jetstream.APIError](err)
	return isAnswer && refusal.ErrorCode == code
}

// last returns the message of a subject, or nil. It asks the stream's leader, so it sees every earlier write.
func last(ctx context.Context, stream jetstream.Stream, subject string) (*jetstream.RawStreamMsg, error) {
	message, err := retry(ctx, func(ctx context.Context) (*jetstream.RawStreamMsg, error) {
		return stream.GetLastMsgForSubject(ctx, subject)
	})
	if errors.Is(err, jetstream.ErrMsgNotFound) {
		return nil, nil
	}
	return message, err
}

// publishOnce stores a message unless its subject has one, and reports which. A write whose answer got lost counts as
// another's.
func (q *Queue) publishOnce(ctx context.Context, message *nats.Msg) (isFirst bool, _ error) {
	return q.publishOver(ctx, message, 0)
}

// publishOver is publishOnce, but in place of the message with a given sequence number.
func (q *Queue) publishOver(ctx context.Context, message *nats.Msg, sequence uint64) (isFirst bool, _ error) {
	_, err := retry(ctx, func(ctx context.Context) (*jetstream.PubAck, error) {
		return q.js.PublishMsg(ctx, message, jetstream.WithExpectLastSequencePerSubject(sequence))
	})
	if hasCode(err, jetstream.JSErrCodeStreamWrongLastSequence) {
		return false, nil
	}
	return err == nil, err
}
