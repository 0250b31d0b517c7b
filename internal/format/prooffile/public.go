package prooffile

import (
	"fmt"
	"math/big"

	"github.com/llzkc/llzkc/internal/format/filekind"
)

// MarshalPublic returns public.json.
func MarshalPublic(public []*big.Int) ([]byte, error) {
	texts := make([]string, len(public))
	for i, x := range public {
		if x == nil || x.Sign() < 0 {
			return nil, fmt.Errorf("the public value at index %d is missing or negative", i)
		}
		texts[i] = `"` + x.String() + `"`
	}
	return indent(list(texts...))
}

// ParsePublic reads public.json. Errors call it name. The file names no field, so the caller must
// still compare the values with the prime.
func ParsePublic(name string, data []byte) ([]*big.Int, error) {
	if err := filekind.Refuse(name, data, filekind.AsPublic); err != nil {
		return nil, err
	}
	v, err := parse(name, "the public values", data, MaxBytes)
	if err != nil {
		return nil, err
	}
	elements, err := v.elements(0, MaxPublic)
	if err != nil {
		return nil, err
	}
	public := make([]*big.Int, len(elements))
	for i, element := range elements {
		element.subject = fmt.Sprintf("the public value at index %d", i)
		public[i], err = element.natural()
		if err != nil {
			return nil, err
		}
	}
	return public, nil
}
