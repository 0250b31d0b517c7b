package circuitfile

import (
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/support/option"
)

// malformed is the fault of a file that no release of llzkc has written.
type malformed string

func (m malformed) Error() string {
	return "the circuit file is malformed (" + string(m) + "); compile it again"
}

// decode runs read, and turns its panic into an error. A decoder makes several checks for each of millions of numbers,
// and returning an error from each would bury the format under them. Reading past the end of a section, or any other
// index that is out of range, ends here too.
func decode(read func()) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			switch fault := cause.(type) {
			case malformed:
				err = fault
			case overLimit:
				err = fault
			default:
				err = malformed("its parts do not fit together")
			}
		}
	}()
	read()
	return nil
}

// overLimit is the fault of a file that may be sound, and was compiled with higher limits.
type overLimit string

func (o overLimit) Error() string { return string(o) }

// requireWithin stops the decoding with an overLimit unless a condition holds.
func requireWithin(holds bool, what string, limit int, name option.Name) {
	if !holds {
		panic(overLimit(limits.Exceeded(what, limit, name)))
	}
}

// require stops the decoding unless a condition holds.
func require(holds bool, fault malformed) {
	if !holds {
		panic(fault)
	}
}
