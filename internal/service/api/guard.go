package api

// This file decides whose requests are served, and when.

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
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

// onCore runs work that computes, when a core is free for it.
func (s *server) onCore(ctx context.Context, work func() error) error {
	if err := s.cores.Acquire(ctx, 1); err != nil {
		return err
	}
	defer s.cores.Release(1)
	return work()
}
