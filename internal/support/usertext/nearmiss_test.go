package usertext_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/llzkc/llzkc/internal/support/usertext"
)

func TestDidYouMean(t *testing.T) {
	candidates := slices.Values([]string{"output", "input", "name", "same"})
	for typed, want := range map[string]string{
		"outputs": "did you mean output?",
		"inptu":   "did you mean input?",
		"NAME":    "did you mean name?",
		"game":    "did you mean name?", // of two that are as close, the first in the alphabet
		"in":      "no idea",
		"":        "no idea",
	} {
		assert.Equal(t, want, usertext.DidYouMean(typed, candidates, "no idea"), typed)
	}
}
