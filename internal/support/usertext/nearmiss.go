package usertext

import (
	"iter"
	"strings"
)

// DidYouMean asks for the candidate that is spelled most like name. If none is close, it returns the other advice.
func DidYouMean(name string, candidates iter.Seq[string], otherwise string) string {
	const longest, lettersPerSlip = 100, 3
	best, fewest := "", len(name)/lettersPerSlip
	for candidate := range candidates {
		if len(name) > longest || len(candidate) > longest {
			continue
		}
		slips := slipsBetween(strings.ToLower(name), strings.ToLower(candidate))
		if slips < fewest || slips == fewest && (best == "" || candidate < best) {
			best, fewest = candidate, slips
		}
	}
	if best == "" {
		return otherwise
	}
	return "did you mean " + best + "?"
}

// slipsBetween returns how many letters must be added, dropped, changed or swapped with the next to turn a into b.
func slipsBetween(a, b string) int {
	// slips[i][j] is the answer for a[:i] and b[:j].
	slips := make([][]int, len(a)+1)
	for i := range slips {
		slips[i] = make([]int, len(b)+1)
		for j := range slips[i] {
			switch {
			case i == 0 || j == 0:
				slips[i][j] = i + j
			case a[i-1] == b[j-1]:
				slips[i][j] = slips[i-1][j-1]
			default:
				slips[i][j] = 1 + min(slips[i-1][j], slips[i][j-1], slips[i-1][j-1])
				if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
					slips[i][j] = min(slips[i][j], 1+slips[i-2][j-2])
				}
			}
		}
	}
	return slips[len(a)][len(b)]
}
