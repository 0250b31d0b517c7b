package api

import (
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/semaphore"

	"github.com/llzkc/llzkc/internal/service/queue"
)

func TestABodyTakesRoomOnlyForWhatHasArrived(t *testing.T) {
	conn, stop, err := queue.Embed(t.TempDir(), 0, slog.New(slog.DiscardHandler))
	require.NoError(t, err)
	defer stop()
	q, err := queue.Create(t.Context(), conn, queue.Settings{JobTTL: time.Hour, ResultTTL: time.Hour}, nil)
	require.NoError(t, err)
	s := &server{Options: Options{Queue: q, MaxBody: 10}, bodies: semaphore.NewWeighted(10)}
	read := func(body io.Reader) error {
		request := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/", body)
		return s.withBody(httptest.NewRecorder(), request, func([]byte) error { return nil })
	}

	stalled, upload := io.Pipe()
	ended := make(chan error)
	go func() { ended <- read(stalled) }()
	for _, part := range []string{"1234", ""} { // once the second is read, the first is counted
		_, err = io.WriteString(upload, part)
		require.NoError(t, err)
	}
	require.NoError(t, read(strings.NewReader("123456")))
	require.ErrorContains(t, read(strings.NewReader("1234567")), "too many bodies")

	require.NoError(t, upload.Close())
	require.NoError(t, <-ended)
	require.NoError(t, read(strings.NewReader("1234567890")))
}
