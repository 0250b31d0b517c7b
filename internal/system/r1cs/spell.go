package r1cs

// This file writes rows for people to read, in errors and in dumps.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/llzkc/llzkc/internal/system/field"
)

// A Speller writes rows as equations, such as "main.a * (main.b - 1) == 2*main.c".
type Speller struct {
	Pool *field.Pool
	Name func(Wire) string
	// MaxTerms is how many terms of a sum are spelled out. 0 means all.
	MaxTerms int
}

// Row spells a row. A linear one is "C == 0".
func (s Speller) Row(row Row) string {
	if row.IsLinear() {
		return s.Sum(row.C) + " == 0"
	}
	return s.factor(row.A) + " * " + s.factor(row.B) + " == " + s.Sum(row.C)
}

func (s Speller) factor(side Combination) string {
	if len(side) > 1 {
		return "(" + s.Sum(side) + ")"
	}
	return s.Sum(side)
}

// Sum spells a sum. It puts the constant last, where people write it.
func (s Speller) Sum(sum Combination) string {
	if len(sum) > 0 && sum[0].Wire == One {
		sum = slices.Concat(sum[1:], sum[:1])
	}
	shown := sum
	if s.MaxTerms > 0 && len(sum) > s.MaxTerms {
		shown = sum[:s.MaxTerms]
	}
	summands := make([]Summand, len(shown))
	for i, t := range shown {
		summands[i].Coeff = t.Coeff
		if t.Wire != One {
			summands[i].Name = s.Name(t.Wire)
		}
	}
	text := SpellSum(s.Pool, summands)
	if len(shown) < len(sum) {
		text += fmt.Sprintf(" + ... (%d more terms)", len(sum)-len(shown))
	}
	return text
}

// A Summand is a multiple of something that has a name. Without a name it is a constant.
type Summand struct {
	Coeff field.Value
	Name  string
}

// SpellSum writes a sum such as "-a + 2*b - 1". A coefficient near the prime stands as a negative number.
func SpellSum(pool *field.Pool, summands []Summand) string {
	if len(summands) == 0 {
		return "0"
	}
	var text strings.Builder
	for i, summand := range summands {
		magnitude, isNegative := strings.CutPrefix(pool.SignedText(summand.Coeff), "-")
		switch {
		case i > 0 && isNegative:
			text.WriteString(" - ")
		case i > 0:
			text.WriteString(" + ")
		case isNegative:
			text.WriteString("-")
		}
		switch {
		case summand.Name == "":
			text.WriteString(magnitude)
		case magnitude == "1":
			text.WriteString(summand.Name)
		default:
			text.WriteString(magnitude + "*" + summand.Name)
		}
	}
	return text.String()
}
