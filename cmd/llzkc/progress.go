package main

import (
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const (
	// quietTime is how long a command runs, or has been silent, before it shows progress.
	quietTime    = 500 * time.Millisecond
	spinInterval = 100 * time.Millisecond
)

func isTerminal(w io.Writer) bool {
	file, isFile := w.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd()))
}

// A spinner shows the current step and the time so far on the last line of a terminal.
type spinner struct {
	mu        sync.Mutex
	bar       *progressbar.ProgressBar
	step      string
	lastWrite time.Time
	shown     bool
	midLine   bool // other output has left a line unfinished
}

func newSpinner(terminal io.Writer, now time.Time) *spinner {
	return &spinner{lastWrite: now, bar: progressbar.NewOptions(-1,
		progressbar.OptionSetWriter(terminal),
		progressbar.OptionSetElapsedTime(true),
		progressbar.OptionSetSpinnerChangeInterval(0),
	)}
}

// spin draws until stop is called.
func (s *spinner) spin() (stop func()) {
	done, ticker := make(chan struct{}), time.NewTicker(spinInterval)
	go func() {
		for {
			select {
			case now := <-ticker.C:
				s.draw(now)
			case <-done:
				return
			}
		}
	}()
	return func() {
		ticker.Stop()
		close(done)
		s.setStep("")
	}
}

func (s *spinner) setStep(step string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.step = step
	if step == "" {
		s.clear()
	}
}

func (s *spinner) draw(now time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.step != "" && !s.midLine && now.Sub(s.lastWrite) >= quietTime {
		s.bar.Describe(s.step)
		s.shown = s.bar.Add(1) == nil
	}
}

func (s *spinner) clear() {
	if s.shown {
		s.shown = s.bar.Clear() != nil
	}
}

// A spinnerWriter takes the spinner off the screen before it writes.
type spinnerWriter struct {
	*spinner
	to io.Writer
}

func (w spinnerWriter) Write(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.clear()
	if len(p) > 0 {
		w.lastWrite, w.midLine = time.Now(), p[len(p)-1] != '\n'
	}
	return w.to.Write(p)
}
