// Llzkd is a proving service: it takes inputs over HTTP, queues them, and proves them with the keys of llzkc or
// snarkjs. Run "llzkd help" for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/llzkc/llzkc/internal/service"
)

// exitFailure is the status with which llzkc fails too.
const exitFailure = 2

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal then ends the process at once, which loses no job
	root := newRootCommand()
	if err := root.ExecuteContext(ctx); err != nil && !errors.Is(err, context.Canceled) {
		// The log quotes what would act on a terminal, such as a folder's odd name.
		logOf(root).Error(err.Error())
		os.Exit(exitFailure)
	}
}

func logOf(cmd *cobra.Command) *slog.Logger {
	return slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), nil))
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use: "llzkd",
		Long: `llzkd is a proving service. It takes inputs over HTTP, keeps them in a queue, and proves them.

It logs to standard error. SIGTERM or Ctrl-C drains it: it finishes the proofs that it has
started, and leaves the other jobs in the queue.`,
		Version:       "(devel)",
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	if info, isKnown := debug.ReadBuildInfo(); isKnown && info.Main.Version != "" {
		root.Version = info.Main.Version
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	root.AddCommand(newServeCommand(), newWorkerCommand())
	return root
}

func newServeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve --circuits DIR (--data DIR | --nats URL)",
		Short: "Take jobs over HTTP, and prove them",
		Long: `Serve each subfolder of --circuits by its name. A subfolder is one that "llzkc setup" wrote,
or has a .zkey file with its .wasm file.

The queue runs within the process and keeps its jobs in --data, unless --nats names an
outside NATS, which several servers and workers can share.`,
		Example: `  llzkd serve --circuits circuits --data data
  llzkd serve --circuits circuits --nats nats://a:4222 --no-workers --listen :8080 --token-file token`,
		Args: cobra.NoArgs,
	}
	common, own := addCommonFlags(cmd, "127.0.0.1:8080"), addServerFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		config, err := common.config(cmd)
		if err == nil {
			err = own.apply(&config)
		}
		if err != nil {
			return err
		}
		return service.Run(cmd.Context(), config)
	}
	return cmd
}

func newWorkerCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "worker --circuits DIR --nats URL",
		Short: "Prove the jobs of an outside queue",
		Long: `Prove the jobs that servers put into an outside NATS. A worker takes only those for which
a subfolder of --circuits has the very same keys, whatever its name.

With --listen it serves /healthz, /readyz and /metrics.`,
		Example: `  llzkd worker --circuits circuits --nats nats://a:4222,nats://b:4222,nats://c:4222`,
		Args:    cobra.NoArgs,
	}
	common := addCommonFlags(cmd, "")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		config, err := common.config(cmd)
		if err != nil {
			return err
		}
		if config.NATS.URL == "" {
			return errors.New("a worker needs --nats, and so does its server, whose own queue listens on no port")
		}
		return service.Run(cmd.Context(), config)
	}
	return cmd
}
