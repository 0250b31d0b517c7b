package worker

// This file turns one input into its result.

import (
	"context"
	"errors"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/service/catalog"
	"github.com/llzkc/llzkc/internal/service/queue"
)

// prove returns the result of a job, or an error that is not the input's fault.
//
// It returns only when the work has really stopped. If ctx ends, gnark goes on with a proof that it has begun, and that
// still takes cores and memory.
func prove(ctx context.Context, j queue.Job, key *circuits.ProvingKey) (result queue.Report, err error) {
	limiter := circuits.NewLimiter(1)
	err = limiter.Do(ctx, func(ctx context.Context) (err error) {
		result, err = proveNow(ctx, j, key)
		return err
	})
	waitErr := limiter.Do(context.WithoutCancel(ctx), func(context.Context) error { return nil })
	return result, errors.Join(err, waitErr)
}

func proveNow(ctx context.Context, j queue.Job, key *circuits.ProvingKey) (queue.Report, error) {
	// There is no Log, since the lines that a circuit prints may hold secrets.
	w, err := key.Circuit().Witness(ctx, catalog.Input(j.Input), circuits.WitnessOptions{Reduce: j.Reduce})
	hasWitness := err == nil
	var proof *circuits.Proof
	if hasWitness {
		proof, err = key.Prove(ctx, w)
	}
	_, isFalse := errors.AsType[*circuits.FalseError](err) // with a .zkey, only the proof may show that
	switch {
	case ctx.Err() != nil:
		return queue.Report{}, ctx.Err()
	case isFalse:
		return j.Failure(queue.False, catalog.Explain(err)), nil
	case !hasWitness:
		return j.Failure(queue.Failed, catalog.Explain(err)), nil
	case err != nil:
		return queue.Report{}, err
	}
	result := j.Report(queue.Proved)
	var outputsErr, publicErr, proofErr error
	result.Outputs, outputsErr = w.Outputs().MarshalJSON()
	result.Public, publicErr = circuits.MarshalPublic(w.Public())
	result.Proof, proofErr = proof.MarshalJSON()
	return result, errors.Join(outputsErr, publicErr, proofErr)
}
