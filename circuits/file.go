package circuits

import (
	"cmp"
	"fmt"
	"io"

	"github.com/llzkc/llzkc/internal/format/circuitfile"
	"github.com/llzkc/llzkc/internal/format/container"
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/support/option"
)

// Save writes the circuit as one self-contained file, which [Compile] and [CompileFile] open. Every
// later release opens it with the same constraints, so a [KeyFolder] keeps it beside the keys.
func (c *Circuit) Save(w io.Writer) error {
	return circuitfile.Write(w, c.program, c.target)
}

func open(name string, data []byte, asked Options, lim Limits) (*Circuit, error) {
	file, err := circuitfile.Read(name, data, limits.Limits(lim))
	if err != nil {
		return nil, err
	}
	opts := Options{Backend: Groth16, Optimization: levels()[file.Target.Level], Limits: lim}
	opts.Revision = asked.Revision
	opts.Progress = asked.Progress
	if file.Target.HasGates {
		opts.Backend = PLONK
	}
	switch {
	case cmp.Or(asked.Backend, opts.Backend) != opts.Backend:
		return nil, fmt.Errorf("%s was compiled for %s, not for %s; compile its source with that backend",
			name, opts.Backend, asked.Backend)
	case cmp.Or(asked.Optimization, opts.Optimization) != opts.Optimization:
		return nil, fmt.Errorf("%[1]s was compiled with %[2]s %[3]s, not %[2]s %[4]s; "+
			"give that level, or compile its source again",
			name, option.Optimization, opts.Optimization, asked.Optimization)
	case asked.Main != "" || asked.Field != "" || asked.Semantics != "":
		return nil, fmt.Errorf("%s is compiled already; %s, %s and %s apply to its source",
			name, option.Main, option.Field, option.Semantics)
	case asked.Public != nil:
		return nil, fmt.Errorf("%s is compiled already; %s applies to its circom source", name, option.Public)
	}
	return &Circuit{
		options: opts,
		program: file.Circuit,
		target:  file.Target,
		digest:  func() container.Digest { return file.Digest },
	}, nil
}
