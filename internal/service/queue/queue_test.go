package queue

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/time/rate"

	"github.com/llzkc/llzkc/internal/testkit/servicetest"
)

// These tests stop between two steps of the queue, as a crash would. What a client sees is tested in package service.

const digest = "0123456789abcdef0123"

func testSettings() Settings {
	return Settings{MaxJobs: 100, MaxBytes: 1 << 20, JobTTL: time.Hour, ResultTTL: time.Hour, Lease: time.Minute}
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
			endings[i], err = q.end(t.Context(), d.Job, d.Failure(Failed, fmt.Sprint("reason ", i)))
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
	for name, comeAcross := range map[string]func(q *Queue, id string){
		"by the next worker": func(q *Queue, _ string) {
			isNeeded, err := take(t, q).Start(t.Context(), 2)
			require.NoError(t, err)
			require.False(t, isNeeded)
		},
		"when it is cancelled": func(q *Queue, id string) {
			ending, err := q.Cancel(t.Context(), id)
			require.NoError(t, err)
			require.False(t, ending.IsOurs)
		},
		"when it expires": func(q *Queue, _ string) {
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
		comeAcross(q, d.ID)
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
	_, _, err := q.claim(t.Context(), "key", interrupted)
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
	ending, err := d.End(t.Context(), d.Failure(False, strings.Repeat("x", 16<<10)))
	require.NoError(t, err)
	assert.Equal(t, Failed, ending.Status)
	assert.Contains(t, ending.Error, "raise its max_payload")
}

// awaitExpiry waits until a job that has ended is unknown.
func awaitExpiry(t *testing.T, q *Queue, id string) {
	servicetest.Until(t, "the result has expired", func() bool {
		_, err := q.Status(t.Context(), id)
		return errors.Is(err, ErrUnknown)
	})
}

func TestAJobGetsNoSecondResultWhenItsFirstHasExpired(t *testing.T) {
	t.Parallel()
	settings := testSettings()
	settings.ResultTTL = MinTime
	q := newTestQueue(t, settings)
	held := submitAndTake(t, q)
	_, err := q.Cancel(t.Context(), held.ID)
	require.NoError(t, err)
	awaitExpiry(t, q, held.ID)

	isNeeded, err := held.Start(t.Context(), 1)
	require.NoError(t, err)
	assert.False(t, isNeeded)
	ending, err := held.End(t.Context(), held.Report(Proved))
	require.NoError(t, err)
	assert.False(t, ending.IsOurs)
	_, err = q.Status(t.Context(), held.ID)
	assert.ErrorIs(t, err, ErrUnknown)
}

func TestConcurrentRetriesAfterAResultHasExpiredMakeOneNewJob(t *testing.T) {
	t.Parallel()
	settings := testSettings()
	settings.ResultTTL = 2 * MinTime
	q := newTestQueue(t, settings)
	first, _, err := q.Submit(t.Context(), testJob(), "key")
	require.NoError(t, err)
	_, err = q.Cancel(t.Context(), first)
	require.NoError(t, err)
	awaitExpiry(t, q, first)
	q, err = Create(t.Context(), q.conn, testSettings(), nil) // under whose ResultTTL the claim would be young
	require.NoError(t, err)

	ids := make([]string, 8)
	var retries sync.WaitGroup
	for i := range ids {
		retries.Go(func() {
			var err error
			ids[i], _, err = q.Submit(t.Context(), testJob(), "key")
			assert.NoError(t, err)
		})
	}
	retries.Wait()
	requireLen(t, q, 1)
	second := take(t, q).ID
	assert.NotEqual(t, first, second)
	for _, id := range ids {
		assert.Equal(t, second, id)
	}
}

func TestAnEndingIsNotGivenUpHalfWay(t *testing.T) {
	q := newTestQueue(t, testSettings())
	d := submitAndTake(t, q)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := q.end(ctx, d.Job, d.Report(Proved))
	require.NoError(t, err)
	requireLen(t, q, 0)
}

func TestJobsLeaveRoomOnTheDiskForTheirResults(t *testing.T) {
	settings := testSettings()
	q := newTestQueue(t, settings, func(o *server.Options) { o.JetStreamMaxStore = 2 * settings.MaxBytes })
	large := testJob()
	large.Input = make([]byte, settings.MaxBytes*2/5)
	first, _, err := q.Submit(t.Context(), large, "")
	require.NoError(t, err)
	_, _, err = q.Submit(t.Context(), large, "")
	require.NoError(t, err)
	_, _, err = q.Submit(t.Context(), large, "")
	require.ErrorIs(t, err, ErrFull)

	_, err = q.Cancel(t.Context(), first)
	require.NoError(t, err)
	_, _, err = q.Submit(t.Context(), large, "")
	require.NoError(t, err)

	settings.MaxBytes *= 3
	_, err = Create(t.Context(), q.conn, settings, nil)
	require.ErrorContains(t, err, "--max-queue-size")
}

func TestADiskThatOthersHaveFilledIsAFullQueue(t *testing.T) {
	settings := testSettings()
	q := newTestQueue(t, settings, func(o *server.Options) { o.JetStreamMaxStore = 2 * settings.MaxBytes })
	for i := 0; ; i++ {
		require.Less(t, i, 100)
		if _, err := q.js.Publish(t.Context(), fmt.Sprint(resultsPrefix, i), make([]byte, 100<<10)); err != nil {
			break
		}
	}
	large := testJob()
	large.Input = make([]byte, 200<<10)
	_, _, err := q.Submit(t.Context(), large, "")
	require.ErrorIs(t, err, ErrFull)
}

func TestOnlyAFewInputsAreLookedUpAtOnce(t *testing.T) {
	q := newTestQueue(t, testSettings())
	id := submitAndTake(t, q).ID
	require.True(t, q.looks.TryAcquire(maxLooks))
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	_, err := q.Status(ctx, id)
	require.ErrorIs(t, err, context.DeadlineExceeded)

	q.looks.Release(1)
	_, j, err := q.find(t.Context(), id)
	require.NoError(t, err)
	require.Nil(t, j.Input)
}

func TestHeartbeatsSuitALeaseThatHasBeenShortened(t *testing.T) {
	t.Parallel()
	settings := testSettings()
	q := newTestQueue(t, settings)
	submitAndTake(t, q)
	settings.Lease = 2 * MinTime
	_, err := Create(t.Context(), q.conn, settings, []string{digest})
	require.NoError(t, err)

	feed, err := q.Feed(t.Context(), digest)
	require.NoError(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), 2*settings.Lease)
	defer cancel()
	again, err := feed.Take(ctx)
	require.NoError(t, err)
	require.Nil(t, again)
}

func TestInputsThatAreNotScrubbedGoWithTheLastJobOfTheirFile(t *testing.T) {
	dir := t.TempDir()
	q := newTestQueue(t, testSettings(), func(o *server.Options) { o.StoreDir, o.SyncAlways = dir, true })
	q.scrubs = rate.NewLimiter(0, 1)
	secrets := []string{"the first secret", "the second secret", "the third secret"}
	var ids []string
	for _, secret := range secrets {
		j := testJob()
		j.Input = []byte(secret)
		id, _, err := q.Submit(t.Context(), j, "")
		require.NoError(t, err)
		ids = append(ids, id)
	}
	cancel := func(i int) {
		_, err := q.Cancel(t.Context(), ids[i])
		require.NoError(t, err)
	}
	cancel(0)
	cancel(1)
	assert.Empty(t, servicetest.FilesWith(t, dir, secrets[0]))
	assert.NotEmpty(t, servicetest.FilesWith(t, dir, secrets[1]), "the budget was for one job")
	cancel(2)
	assert.Empty(t, servicetest.FilesWith(t, dir, " secret"))
}

func TestTheLargestInputIsOneThatNATSStores(t *testing.T) {
	settings := testSettings()
	settings.MaxBytes = 64 << 20
	q := newTestQueue(t, settings, func(o *server.Options) { o.MaxPayload = 64 << 20 })
	j := testJob()
	j.Input = make([]byte, q.MaxInput())
	_, _, err := q.Submit(t.Context(), j, "")
	require.NoError(t, err)
}

func TestLowerLimitsDropNoJob(t *testing.T) {
	settings := testSettings()
	q := newTestQueue(t, settings)
	for range 5 {
		_, _, err := q.Submit(t.Context(), testJob(), "")
		require.NoError(t, err)
	}
	settings.MaxJobs, settings.MaxBytes = 2, 300
	q, err := Create(t.Context(), q.conn, settings, nil)
	require.NoError(t, err)
	_, _, err = q.Submit(t.Context(), testJob(), "")
	require.ErrorIs(t, err, ErrFull)
	requireLen(t, q, 5)
}
