package circuits

import (
	"cmp"
	"fmt"
	"io"

	"github.com/llzkc/llzkc/internal/format/circuitfile"
	"github.com/llzkc/llzkc/internal/format/container"
	"github.com/llzkc/llzkc/internal/support/limits"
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
	opts := Options{Backend: Groth16, Optimization: levels()[file.Target.Level], Revision: asked.Revision, Limits: lim}
	if file.Target.HasGates {
		opts.Backend = PLONK
	}
	switch {
	case cmp.Or(asked.Backend, opts.Backend) != opts.Backend:
		return nil, fmt.Errorf("%s was compiled for %s, not for %s; compile its source with that backend", name, opts.Backend, asked.Backend)
	case cmp.Or(asked.Optimization, opts.Optimization) != opts.Optimization:
		return nil, fmt.Errorf("%s was compiled with -O %s, not -O %s; give that level, or compile its source again", name, opts.Optimization, asked.Optimization)
	case asked.Main != "" || asked.Field != "" || asked.Semantics != "":
		return nil, fmt.Errorf("%s is compiled already; --main, --field and --semantics apply to its source", name)
	}
	return &Circuit{
		options: opts,
		program: file.Circuit,
		target:  file.Target,
		digest:  func() container.Digest { return file.Digest },
	}, nil
}
