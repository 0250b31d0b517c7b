package api

// This file decides whose requests are served, and how much of them is read.

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"
)

// admit refuses a request that may not come from a user of the service.
func (s *server) admit(w http.ResponseWriter, r *http.Request) error {
	if s.Token == "" {
		// Any web page can make a browser on this machine send to loopback, also under a name of the page's own.
		if !IsLoopback((&url.URL{Host: r.Host}).Hostname()) || http.NewCrossOriginProtection().Check(r) != nil {
			return refuse(http.StatusForbidden, "without a token, llzkd answers only to localhost, and to no web page")
		}
		return nil
	}
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	// The hashes have one length, so the time of comparing them does not show the token's.
	given, wanted := sha256.Sum256([]byte(strings.TrimSpace(token))), sha256.Sum256([]byte(s.Token))
	if subtle.ConstantTimeCompare(given[:], wanted[:]) != 1 || !strings.EqualFold(scheme, "Bearer") {
		w.Header().Set("WWW-Authenticate", "Bearer")
		return refuse(http.StatusUnauthorized, "give the service's token as Authorization: Bearer TOKEN")
	}
	return nil
}

// IsLoopback reports whether a host, without a port, is one that only this machine can reach.
func IsLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || (err == nil && address.IsLoopback())
}

const (
	// maxHeldBytes bounds the bodies of all requests together.
	maxHeldBytes = 256 << 20
	// roomTime is how long a request may wait for room among those.
	roomTime = 5 * time.Second
)

// withBody reads the body of a request, and counts it against maxHeldBytes until use returns.
func (s *server) withBody(w http.ResponseWriter, r *http.Request, use func(body []byte) error) error {
	limit := min(s.MaxBody, s.Queue.MaxInput())
	tooLarge := refuse(http.StatusRequestEntityTooLarge,
		"the body has more than %d bytes; llzkd's --max-body and NATS's max_payload set that limit", limit)
	size := r.ContentLength
	if size > limit {
		return tooLarge
	}
	if size < 0 { // unknown
		size = limit
	}
	if encoding := r.Header.Get("Content-Encoding"); encoding != "" && encoding != "identity" {
		return refuse(http.StatusBadRequest, "the body has a Content-Encoding; send it as it is")
	}
	ctx, cancel := context.WithTimeout(r.Context(), roomTime)
	defer cancel()
	if s.bodies.Acquire(ctx, size) != nil {
		return refuse(http.StatusTooManyRequests, "too many bodies are being read; try again later")
	}
	defer s.bodies.Release(size)
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, limit))
	if _, isTooLarge := errors.AsType[*http.MaxBytesError](err); isTooLarge {
		return tooLarge
	}
	if err != nil {
		return refuse(http.StatusBadRequest, "the body was cut off, or came too slowly")
	}
	return use(body)
}

// onCore runs work that computes, when a core is free for it.
func (s *server) onCore(ctx context.Context, work func() error) error {
	if err := s.cores.Acquire(ctx, 1); err != nil {
		return err
	}
	defer s.cores.Release(1)
	return work()
}
