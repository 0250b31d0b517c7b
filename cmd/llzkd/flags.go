package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/llzkc/llzkc/internal/service"
	"github.com/llzkc/llzkc/internal/service/catalog"
	"github.com/llzkc/llzkc/internal/service/queue"
)

// commonFlags are those of both commands.
type commonFlags struct {
	service.Config
	tokenFile string
	memoryMiB int64
}

func addCommonFlags(cmd *cobra.Command, address string) *commonFlags {
	c, flags := new(commonFlags), cmd.Flags()
	flags.StringVar(&c.Circuits, "circuits", "", "`folder` with a subfolder for each circuit")
	flags.StringVar(&c.HTTP.Address, "listen", address, "`address` for HTTP; any but loopback needs a token")
	flags.StringVar(&c.tokenFile, "token-file", "", "`file` with the bearer token; or set LLZKD_TOKEN")
	flags.StringVar(&c.HTTP.Cert, "tls-cert", "", "PEM `file` with the certificate to serve HTTPS with")
	flags.StringVar(&c.HTTP.Key, "tls-key", "", "PEM `file` with its key")
	flags.StringVar(&c.NATS.URL, "nats", "", "`URL` of an outside NATS, or several with commas; or set LLZKD_NATS")
	flags.StringVar(&c.NATS.Credentials, "nats-creds", "", "`file` with credentials for NATS")
	flags.StringVar(&c.NATS.CA, "nats-ca", "", "PEM `file` with the certificates to trust for NATS")
	flags.StringVar(&c.NATS.Cert, "nats-cert", "", "PEM `file` with a certificate to show to NATS")
	flags.StringVar(&c.NATS.Key, "nats-key", "", "PEM `file` with its key")
	// A proof uses every core, and a few at once fill the gaps that one leaves. A batch has the same default.
	flags.IntVar(&c.Jobs, "jobs", min(runtime.GOMAXPROCS(0), 4), "`number` of proofs in progress")
	flags.Int64Var(&c.memoryMiB, "memory", 4096, "`MiB` for the proofs in progress, beside the keys")
	for _, limit := range catalog.LimitFlags(&c.Limits) {
		flags.IntVar(limit.Value, limit.Name, 0, "a limit on the circuits, as in \"llzkc help limits\"")
	}
	cmd.MarkFlagsRequiredTogether("tls-cert", "tls-key")
	cmd.MarkFlagsRequiredTogether("nats-cert", "nats-key")
	return c
}

func (c *commonFlags) config(cmd *cobra.Command) (_ service.Config, err error) {
	const maxJobs, maxMemoryMiB = 1 << 16, 1 << 30
	config := c.Config
	switch {
	case config.Circuits == "":
		return config, errors.New("give --circuits, the folder that has a subfolder for each circuit")
	case config.Jobs < 1 || config.Jobs > maxJobs:
		return config, fmt.Errorf("--jobs must be from 1 to %d", maxJobs)
	case c.memoryMiB < 1 || c.memoryMiB > maxMemoryMiB:
		return config, fmt.Errorf("--memory counts MiB, and must be from 1 to %d", maxMemoryMiB)
	}
	config.Memory = c.memoryMiB << 20
	config.NATS.URL = cmp.Or(config.NATS.URL, os.Getenv("LLZKD_NATS"))
	config.Log = logOf(cmd)
	config.HTTP.Token, err = c.token()
	return config, err
}

// token returns the bearer token, or "" if none is given. It is no flag, which every user of the machine could read.
func (c *commonFlags) token() (string, error) {
	source := "LLZKD_TOKEN"
	token, isGiven := os.LookupEnv(source)
	if c.tokenFile != "" {
		data, err := os.ReadFile(c.tokenFile)
		if err == nil {
			data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
		}
		if err != nil {
			return "", fmt.Errorf("read the token: %w", err)
		}
		source, token, isGiven = c.tokenFile, string(data), true
	}
	token = strings.TrimSpace(token)
	isUnfit := func(r rune) bool { return r <= ' ' || r > '~' }
	if isGiven && (token == "" || strings.ContainsFunc(token, isUnfit)) {
		return "", fmt.Errorf("%s must hold one word of ASCII as the token; openssl rand -hex 32 makes one", source)
	}
	return token, nil
}

// serverFlags are those that only serve has.
type serverFlags struct {
	queue.Settings
	data      string
	maxBody   int64
	queueMiB  int64
	noWorkers bool
}

func addServerFlags(cmd *cobra.Command) *serverFlags {
	s, flags := new(serverFlags), cmd.Flags()
	flags.StringVar(&s.data, "data", "", "`folder` for the queue within the process, which only its owner may read")
	flags.BoolVar(&s.noWorkers, "no-workers", false, "only take jobs, and leave the proofs to workers")
	flags.Int64Var(&s.maxBody, "max-body", 4<<20, "most `bytes` in a request's body")
	flags.IntVar(&s.MaxJobs, "max-queue", 10_000, "most `jobs` that have not ended")
	flags.Int64Var(&s.queueMiB, "max-queue-size", 1024, "most `MiB` in those jobs together")
	flags.DurationVar(&s.JobTTL, "job-ttl", 24*time.Hour, "`time` after which a job that has not ended expires")
	flags.DurationVar(&s.ResultTTL, "result-ttl", time.Hour, "`time` for which a result is kept")
	flags.DurationVar(&s.Lease, "lease", 10*time.Second, "`time` after which a silent worker loses its job")
	flags.IntVar(&s.Replicas, "replicas", 0, "`number` of NATS nodes that keep a job (default 3 in a cluster, or 1)")
	return s
}

func (s *serverFlags) apply(config *service.Config) error {
	const maxReplicas, maxQueueMiB, maxTime = 5, 1 << 30, 10 * 365 * 24 * time.Hour
	minQueueMiB := s.maxBody>>20 + 2 // so that the largest body fits, with its headers
	switch {
	case config.NATS.URL == "" && s.data == "":
		return errors.New("give --data, a folder for the queue, or --nats for an outside one")
	case config.NATS.URL != "" && s.data != "":
		return errors.New("an outside NATS keeps the jobs itself, so give either --data or --nats")
	case config.NATS.URL == "" && (config.NATS != queue.Access{} || s.Replicas > 1):
		return errors.New("--replicas and the flags that start with --nats- need --nats")
	case config.HTTP.Address == "":
		return errors.New("--listen needs a host and a port, such as 127.0.0.1:8080")
	case s.maxBody < 1 || s.maxBody > queue.MaxPayload:
		return fmt.Errorf("--max-body must be from 1 to %d", queue.MaxPayload)
	case s.MaxJobs < 1:
		return errors.New("--max-queue must be at least 1")
	case s.queueMiB < minQueueMiB || s.queueMiB > maxQueueMiB:
		return fmt.Errorf("--max-queue-size counts MiB, and must be from %d to %d", minQueueMiB, maxQueueMiB)
	case min(s.JobTTL, s.ResultTTL, s.Lease) < queue.MinTime || max(s.JobTTL, s.ResultTTL, s.Lease) > maxTime:
		return errors.New("--job-ttl, --result-ttl and --lease must each be from a second to ten years")
	case s.Replicas < 0 || s.Replicas > maxReplicas:
		return fmt.Errorf("--replicas must be from 1 to %d", maxReplicas)
	}
	s.MaxBytes = s.queueMiB << 20
	config.Data, config.Queue, config.MaxBody = s.data, &s.Settings, s.maxBody
	if s.noWorkers {
		config.Jobs = 0
	}
	if s.noWorkers && s.data != "" {
		config.Log.Warn("no job will be proved for now: workers can only join a queue that --nats names")
	}
	return nil
}
