package main

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestSpinnerShowsOnlyLongStepsAndMakesWay(t *testing.T) {
	var screen bytes.Buffer
	start := time.Now()
	s := newSpinner(&screen, start)
	s.setStep("optimizing")
	s.draw(start.Add(quietTime / 2))
	require.Empty(t, screen.String())
	s.draw(start.Add(quietTime))
	require.Contains(t, screen.String(), "optimizing")

	fmt.Fprint(spinnerWriter{s, &screen}, "result")
	s.draw(start.Add(time.Hour))
	lines := strings.Split(screen.String(), "\r")
	require.Equal(t, "result", lines[len(lines)-1], "the line is wiped, and an unfinished one is left alone")
	require.Empty(t, strings.TrimSpace(lines[len(lines)-2]))
}

func TestAPipeIsNoTerminal(t *testing.T) {
	r, w, err := os.Pipe()
	require.NoError(t, err)
	defer r.Close()
	defer w.Close()
	require.False(t, isTerminal(w))
}
