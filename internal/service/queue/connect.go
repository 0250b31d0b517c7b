package queue

// This file connects to an outside NATS.

import (
	"errors"
	"fmt"
	"log/slog"
	"net/url"

	"github.com/nats-io/nats.go"
)

// Access says how to reach an outside NATS. All but URL may be empty.
type Access struct {
	// URL may be several, with commas between them. It may hold a password, so it is never printed.
	URL string
	// Credentials is a .creds file, CA has the certificates to trust, and Cert and Key are ours.
	Credentials, CA, Cert, Key string
}

// Connect returns a connection that comes back by itself whenever it is lost.
func Connect(access Access, log *slog.Logger) (*nats.Conn, error) {
	options := connectionOptions(log)
	if access.Credentials != "" {
		options = append(options, nats.UserCredentials(access.Credentials))
	}
	if access.CA != "" {
		options = append(options, nats.RootCAs(access.CA))
	}
	if access.Cert != "" || access.Key != "" {
		options = append(options, nats.ClientCert(access.Cert, access.Key))
	}
	conn, err := nats.Connect(access.URL, options...)
	if _, quotesURL := errors.AsType[*url.Error](err); quotesURL {
		return nil, errors.New("the NATS URL is malformed; write it as nats://HOST:4222, and escape a password in it")
	}
	if err != nil {
		return nil, fmt.Errorf("connect to NATS: %w", err)
	}
	return conn, nil
}

func connectionOptions(log *slog.Logger) []nats.Option {
	return []nats.Option{
		nats.Name("llzkd"),
		nats.MaxReconnects(-1),
		nats.IgnoreAuthErrorAbort(),
		nats.ReconnectWait(retryPause),
		// A node whose machine has died sends nothing, so only pings show that it is time to move to another.
		nats.PingInterval(attemptTime),
		// A write that was given up must not be sent later, when its client has been told that it failed.
		nats.ReconnectBufSize(-1),
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) {
			if err != nil {
				log.Warn("lost the connection to NATS", "error", err)
			}
		}),
		nats.ReconnectHandler(func(conn *nats.Conn) {
			log.Info("connected to NATS again", "node", conn.ConnectedAddr())
		}),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) {
			if errors.Is(err, nats.ErrPermissionViolation) { // whose text has the subject, and so a job's ID
				err = errors.New("the user lacks a permission; llzkd needs llzkd.>, $JS.> and _INBOX.>")
			}
			log.Warn("NATS", "error", err)
		}),
	}
}
