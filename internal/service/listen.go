package service

// This file has the HTTP server, without its routes.

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/llzkc/llzkc/internal/service/api"
)

// Listening says where and for whom a process listens.
type Listening struct {
	Address string
	// Token may be empty only on loopback.
	Token string
	// Cert and Key are the files for TLS, or both empty.
	Cert, Key string
}

// The bounds on a client.
const (
	headerTime     = 10 * time.Second
	bodyTime       = time.Minute
	idleTime       = 2 * time.Minute
	maxHeaderBytes = 32 << 10
	// shutdownTime is how long the last requests may take once the proofs have ended.
	shutdownTime = 10 * time.Second
)

// A listener is an open port. A nil one stands for none, and does nothing.
type listener struct {
	port net.Listener
	tls  *tls.Config
}

func (l Listening) listen(ctx context.Context, log *slog.Logger) (*listener, error) {
	if l.Address == "" {
		return nil, nil
	}
	host, _, err := net.SplitHostPort(l.Address)
	if err != nil {
		return nil, fmt.Errorf("%w; give a host and a port, such as 127.0.0.1:8080", err)
	}
	if !api.IsLoopback(host) && l.Token == "" {
		return nil, fmt.Errorf("%q is not loopback, so it needs a token; give --token-file or LLZKD_TOKEN", l.Address)
	}
	opened := new(listener)
	if l.Cert != "" || l.Key != "" {
		certificate, err := tls.LoadX509KeyPair(l.Cert, l.Key)
		if err != nil {
			return nil, fmt.Errorf("read the certificate and key for TLS: %w", err)
		}
		opened.tls = &tls.Config{Certificates: []tls.Certificate{certificate}}
	} else if !api.IsLoopback(host) {
		log.Warn("without TLS, the token and the inputs cross the network in the clear")
	}
	opened.port, err = new(net.ListenConfig).Listen(ctx, "tcp", l.Address)
	if err != nil {
		return nil, err
	}
	return opened, nil
}

func (l *listener) close() {
	if l != nil {
		l.port.Close()
	}
}

func (l *listener) url() string {
	switch {
	case l == nil:
		return ""
	case l.tls != nil:
		return "https://" + l.port.Addr().String()
	}
	return "http://" + l.port.Addr().String()
}

// serve serves in the background, and calls onFailure if that ends by itself. stop returns why it did.
func (l *listener) serve(handler http.Handler, log *slog.Logger, onFailure func()) (stop func() error) {
	if l == nil {
		return func() error { return nil }
	}
	server := &http.Server{
		Handler:           handler,
		TLSConfig:         l.tls,
		ReadHeaderTimeout: headerTime,
		ReadTimeout:       bodyTime,
		WriteTimeout:      bodyTime + api.MaxWait + bodyTime,
		IdleTimeout:       idleTime,
		MaxHeaderBytes:    maxHeaderBytes,
		ErrorLog:          slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	ended := make(chan error, 1)
	go func() {
		if l.tls != nil {
			ended <- server.ServeTLS(l.port, "", "")
		} else {
			ended <- server.Serve(l.port)
		}
		onFailure()
	}()
	return func() error {
		ctx, cancel := context.WithTimeout(context.Background(), shutdownTime)
		defer cancel()
		if server.Shutdown(ctx) != nil {
			server.Close()
		}
		if err := <-ended; !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	}
}
