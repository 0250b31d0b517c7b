package compiled

import (
	"errors"
	"fmt"

	"github.com/llzkc/llzkc/internal/format/iden3"
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// Import makes a circuit of the rows of a .r1cs file. Errors call the file name.
func Import(name string, data []byte, opts Options) (*Circuit, error) {
	source, err := importRows(data, opts)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return &Circuit{
		Source:  source,
		File:    name,
		Outputs: []Port{{Name: "outputs", Dims: []int{source.Outputs}, Public: true, Wire: 1}},
		Inputs: []Port{
			{Name: "public_inputs", Dims: []int{source.PublicInputs}, Public: true, Wire: r1cs.Wire(1 + source.Outputs)},
			{Name: "private_inputs", Dims: []int{source.PrivateInputs}, Wire: r1cs.Wire(1 + source.Public())},
		},
	}, nil
}

func importRows(data []byte, opts Options) (*r1cs.System, error) {
	if opts.Main != "" || opts.Semantics != "" {
		return nil, errors.New("--main and --semantics are for LLZK; leave them out for a .r1cs file")
	}
	source, err := iden3.ReadR1CS(data)
	if err != nil {
		return nil, err
	}
	if limit := opts.Limits.WithDefaults().Rows; source.Len() > limit {
		return nil, errors.New(limits.Exceeded("the circuit has too many rows", limit, "max-rows"))
	}
	if opts.Field == "" {
		return source, nil
	}
	asked, err := new(fieldSurvey).asked(opts.Field)
	if err != nil {
		return nil, err
	}
	if prime := source.Pool.Prime(); prime.Cmp(asked.Prime()) != 0 {
		return nil, fmt.Errorf("the rows are over the prime %s, not over %q; leave out --field", prime, opts.Field)
	}
	return source, nil
}

// IsImported reports whether the circuit is the rows of a .r1cs file, with no witness program.
func (c *Circuit) IsImported() bool { return c.Compute == nil }
