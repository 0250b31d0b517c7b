package queue

import (
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/testkit/servicetest"
)

// These tests stop between two steps of the queue, as a crash would. What a client sees is tested in package service.

const digest = "0123456789abcdef0123"

func testSettings() Settings {
	return Settings{MaxJobs: 100, JobTTL: time.Hour, ResultTTL: time.Hour, Lease: time.Minute}
}

func testJob() Job { return Job{Circuit: "product", Digest: digest, Input: []byte("[1, 2]")} }

func newTestQueue(t *testing.T, settings Settings, adjust ...func(*server.Options)) *Queue {
	url, _ := servicetest.NATS(t, adjust...)
	conn, err := Connect(Access{URL: url}, servicetest.NewLog(t).Logger())
	require.NoError(t, err)
	t.Cleanup(conn.Close)
	q, err := Create(t.Context(), conn, settings, []string{digest})
	require.NoError(t, err)
	return q
}

func take(t *testing.T, q *Queue) *Delivery {
	feed, err := q.Feed(t.Context(), digest)
	require.NoError(t, err)
	d, err := feed.Take(t.Context())
	require.NoError(t, err)
	require.NotNil(t, d)
	t.Cleanup(d.Close)
	return d
}

func submitAndTake(t *testing.T, q *Queue) *Delivery {
	_, _, err := q.Submit(t.Context(), testJob(), "")
	require.NoError(t, err)
	return take(t, q)
}

func requireLen(t *testing.T, q *Queue, want int) {
	t.Helper()
	jobs, err := q.Len(t.Context())
	require.NoError(t, err)
	require.Equal(t, want, jobs)
}

func TestConcurrentEndingsAgreeOnOneResult(t *testing.T) {
	q := newTestQueue(t, testSettings())
	d := submitAndTake(t, q)
	endings := make([]Ending, 16)
	var enders sync.WaitGroup
	for i := range endings {
		enders.Go(func() {
			var err error
			endings[i], err = q.End(t.Context(), d.Job, d.Failure(Failed, fmt.Sprint("reason ", i)))
			assert.NoError(t, err)
		})
	}
	enders.Wait()
	stored, err := q.Status(t.Context(), d.ID)
	require.NoError(t, err)
	winners := 0
	for _, ending := range endings {
		assert.Equal(t, stored, ending.Report)
		if ending.IsOurs {
			winners++
		}
	}
	assert.Equal(t, 1, winners)
	requireLen(t, q, 0)
}

// storeResultOnly does what End has done if its process dies half way.
func storeResultOnly(t *testing.T, q *Queue, j Job) Report {
	result := j.Failure(False, "the first result")
	data, err := json.Marshal(result)
	require.NoError(t, err)
	_, err = q.js.PublishMsg(t.Context(), &nats.Msg{Subject: resultsPrefix + j.ID, Data: data})
	require.NoError(t, err)
	return result
}

func TestAJobWithAResultIsOnlyErased(t *testing.T) {
	for name, comeAcross := range map[string]func(*Queue){
		"by the next worker": func(q *Queue) {
			isNeeded, err := take(t, q).Start(t.Context(), 2)
			require.NoError(t, err)
			require.False(t, isNeeded)
		},
		"when it expires": func(q *Queue) {
			ending, found, err := q.ExpireOldest(t.Context(), 0)
			require.NoError(t, err)
			require.True(t, found)
			require.False(t, ending.IsOurs)
		},
	} {
		q := newTestQueue(t, testSettings())
		d := submitAndTake(t, q)
		first := storeResultOnly(t, q, d.Job)
		d.HandBack()
		comeAcross(q)
		requireLen(t, q, 0)
		result, err := q.Status(t.Context(), d.ID)
		require.NoError(t, err)
		assert.Equal(t, first, result, name)
	}
}

func TestARetryStoresTheJobOfABareClaim(t *testing.T) {
	q := newTestQueue(t, testSettings())
	interrupted := testJob()
	interrupted.ID = "CLAIMED"
	_, err := q.claim(t.Context(), "key", interrupted)
	require.NoError(t, err)

	id, isNew, err := q.Submit(t.Context(), testJob(), "key")
	require.NoError(t, err)
	assert.True(t, isNew)
	assert.Equal(t, id, take(t, q).ID)
}

func TestADeliveryWithoutAStartIsNoTry(t *testing.T) {
	q := newTestQueue(t, testSettings())
	submitAndTake(t, q).HandBack()
	for want := range 3 {
		d := take(t, q)
		starts, err := d.Starts(t.Context())
		require.NoError(t, err)
		require.Equal(t, want, starts)
		_, err = d.Start(t.Context(), starts+1)
		require.NoError(t, err)
		d.HandBack()
	}
}

func TestAYoungJobDoesNotExpire(t *testing.T) {
	q := newTestQueue(t, testSettings())
	submitAndTake(t, q)
	_, found, err := q.ExpireOldest(t.Context(), time.Hour)
	require.NoError(t, err)
	require.False(t, found)
	requireLen(t, q, 1)
}

func TestAResultThatNATSCannotTakeEndsItsJobAsAnError(t *testing.T) {
	q := newTestQueue(t, testSettings(), func(o *server.Options) { o.MaxPayload = 16 << 10 })
	d := submitAndTake(t, q)
	ending, err := q.End(t.Context(), d.Job, d.Failure(False, strings.Repeat("x", 16<<10)))
	require.NoError(t, err)
	assert.Equal(t, Failed, ending.Status)
	assert.Contains(t, ending.Error, "raise its max_payload")
}
