//go:build unix

// This file talks to llzkd over HTTP.

package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/llzkc/llzkc/internal/service/api"
)

// mostClients is how many requests are in progress at once when the queue itself is measured.
const mostClients = 64

// A client sends jobs that all have one input. Goroutines may share it.
type client struct {
	url   string
	input []byte
	http  *http.Client
}

func newClient(url string, input []byte) *client {
	// By default only two connections are kept, and the time to open others would be measured too.
	transport := &http.Transport{MaxIdleConnsPerHost: mostClients}
	return &client{url: url, input: input, http: &http.Client{Transport: transport, Timeout: 2 * api.MaxWait}}
}

// request returns the body of an answer, and fails unless that is a success.
func (c *client) request(ctx context.Context, method, path string, body []byte) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, c.url+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	response, err := c.http.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w", method, path, err)
	}
	if response.StatusCode != http.StatusOK && response.StatusCode != http.StatusAccepted {
		return nil, fmt.Errorf("%s %s: %s: %.200s", method, path, response.Status, answer)
	}
	return answer, nil
}

// submit adds a job, and waits at most so long for its result.
func (c *client) submit(ctx context.Context, wait time.Duration) (result, error) {
	path := fmt.Sprintf("/v1/circuits/%s/proofs?wait=%s", servedName, wait)
	answer, err := c.request(ctx, http.MethodPost, path, c.input)
	if err != nil {
		return result{}, err
	}
	return parseResult(answer)
}

// prove takes a job from its submission to its result in one request.
func (c *client) prove(ctx context.Context) (result, error) { return c.submit(ctx, api.MaxWait) }

// enqueue adds a job, and does not wait for it.
func (c *client) enqueue(ctx context.Context) (result, error) { return c.submit(ctx, 0) }

// enqueueAndPoll adds a job, and waits for its result in a second request.
func (c *client) enqueueAndPoll(ctx context.Context) (result, error) {
	queued, err := c.enqueue(ctx)
	if err != nil {
		return result{}, err
	}
	answer, err := c.request(ctx, http.MethodGet, fmt.Sprintf("/v1/proofs/%s?wait=%s", queued.ID, api.MaxWait), nil)
	if err != nil {
		return result{}, err
	}
	return parseResult(answer)
}

// A sender sends one job, and returns the last that llzkd said of it.
type sender func(context.Context) (result, error)

// sendJobs sends count jobs, of which as many as there are clients are on their way at any time.
func sendJobs(ctx context.Context, count, clients int, send sender) ([]result, error) {
	results := make([]result, count)
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(clients)
	for i := 0; i < count && groupCtx.Err() == nil; i++ {
		group.Go(func() (err error) {
			results[i], err = send(groupCtx)
			return err
		})
	}
	return results, cmp.Or(group.Wait(), ctx.Err())
}
