package api

// This file bounds the bodies of requests, each and all together.

import (
	"errors"
	"io"
	"net/http"

	"golang.org/x/sync/semaphore"
)

// maxHeldBytes bounds the bodies of all requests together.
const maxHeldBytes = 256 << 20

// withBody reads the body of a request, and counts it against maxHeldBytes until use returns.
func (s *server) withBody(w http.ResponseWriter, r *http.Request, use func(body []byte) error) error {
	limit := min(s.MaxBody, s.Queue.MaxInput())
	tooLarge := refuse(http.StatusRequestEntityTooLarge,
		"the body has more than %d bytes; llzkd's --max-body and NATS's max_payload set that limit", limit)
	if r.ContentLength > limit {
		return tooLarge
	}
	if encoding := r.Header.Get("Content-Encoding"); encoding != "" && encoding != "identity" {
		return refuse(http.StatusBadRequest, "the body has a Content-Encoding; send it as it is")
	}
	held := &holder{room: s.bodies}
	defer held.release()
	body, err := io.ReadAll(io.TeeReader(http.MaxBytesReader(w, r.Body, limit), held))
	if _, isTooLarge := errors.AsType[*http.MaxBytesError](err); isTooLarge {
		return tooLarge
	}
	if _, isRefusal := errors.AsType[*refusal](err); isRefusal {
		return err
	}
	if err != nil {
		return refuse(http.StatusBadRequest, "the body was cut off, or came too slowly")
	}
	return use(body)
}

// A holder takes room for the bytes of a body as they arrive. If a request took the room that it announces, a few
// uploads that stall would shut out all others.
type holder struct {
	room  *semaphore.Weighted
	bytes int64
}

// Write does not wait for room, since bodies that each have a part would wait for one another.
func (h *holder) Write(data []byte) (int, error) {
	if !h.room.TryAcquire(int64(len(data))) {
		return 0, refuse(http.StatusTooManyRequests, "too many bodies are being read; try again later")
	}
	h.bytes += int64(len(data))
	return len(data), nil
}

func (h *holder) release() { h.room.Release(h.bytes) }
