package queue

// This file runs NATS within the process.

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/gofrs/flock"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
)

// lockName is the file that marks a data folder, and that its one server locks.
const lockName = "llzkd.lock"

// The bounds of an embedded server's messages. The least leaves room for results, and no NATS stores more
// than the greatest.
const (
	minPayload = 8<<20 - headerRoom
	MaxPayload = 32<<20 - headerRoom
)

// startTime bounds the recovery of the streams after a crash.
const startTime = 10 * time.Minute

// Embed starts a NATS server that keeps its streams in dir and listens on no port. It takes inputs of maxInput bytes.
// stop closes the connection and ends the server.
func Embed(dir string, maxInput int64, log *slog.Logger) (_ *nats.Conn, stop func(), _ error) {
	lock, err := claimFolder(dir)
	if err != nil {
		return nil, nil, err
	}
	embedded, err := server.NewServer(&server.Options{
		ServerName: "llzkd", DontListen: true, NoSigs: true,
		JetStream: true, StoreDir: dir,
		SyncAlways: true, // so that a job that was accepted survives a power cut too
		MaxPayload: int32(min(max(maxInput, minPayload), MaxPayload) + headerRoom),
		MaxPending: 1 << 30,
	})
	if err != nil {
		return nil, nil, errors.Join(err, lock.Close())
	}
	stopServer := func() {
		embedded.Shutdown()
		embedded.WaitForShutdown()
		lock.Close()
	}
	logger := serverLog{log: log, fatal: make(chan error, 1)}
	embedded.SetLogger(logger, false, false)
	embedded.Start()
	conn, err := connectInProcess(embedded, logger)
	if err != nil {
		stopServer()
		return nil, nil, fmt.Errorf("start NATS in %s: %w", dir, err)
	}
	return conn, func() { conn.Close(); stopServer() }, nil
}

func connectInProcess(embedded *server.Server, logger serverLog) (*nats.Conn, error) {
	select {
	case err := <-logger.fatal:
		return nil, err
	default:
	}
	if !embedded.ReadyForConnections(startTime) {
		return nil, errors.New("it did not get ready")
	}
	return nats.Connect("", append(connectionOptions(logger.log), nats.InProcessServer(embedded))...)
}

// claimFolder makes dir the owner's alone, and locks it.
func claimFolder(dir string) (*flock.Flock, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	if err := makePrivate(dir); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, lockName))
	isLocked, err := lock.TryLock()
	if err == nil && !isLocked {
		err = fmt.Errorf("another llzkd is using %s; stop it, or let both use an outside NATS", dir)
	}
	return lock, err
}

// makePrivate shuts others out of a folder, unless it has other uses, as /tmp does.
func makePrivate(dir string) error {
	info, err := os.Stat(dir)
	if err != nil || info.Mode().Perm()&0o077 == 0 || runtime.GOOS == "windows" { // which has no such modes
		return err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if name := entry.Name(); name != lockName && name != server.JetStreamStoreDir && name != "lost+found" {
			return fmt.Errorf("%s would hold secret inputs, but others may read it, and it has other files "+
				"such as %q; give a folder of its own", dir, name)
		}
	}
	return os.Chmod(dir, 0o700)
}

// A serverLog passes on an embedded server's warnings. It drops the traces, which would show inputs.
type serverLog struct {
	log   *slog.Logger
	fatal chan error // gets the first error that ends the server
}

func (serverLog) Noticef(string, ...any) {}
func (serverLog) Debugf(string, ...any)  {}
func (serverLog) Tracef(string, ...any)  {}

func (l serverLog) Warnf(format string, args ...any) {
	l.log.Warn("NATS", "message", fmt.Sprintf(format, args...))
}

func (l serverLog) Errorf(format string, args ...any) {
	l.log.Error("NATS", "message", fmt.Sprintf(format, args...))
}

func (l serverLog) Fatalf(format string, args ...any) {
	l.Errorf(format, args...)
	select {
	case l.fatal <- fmt.Errorf(format, args...):
	default:
	}
}
