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
	if err := cmp.Or(c.program.LoadRows(), c.loadSystem()); err != nil {
		return err
	}
	return circuitfile.Write(w, circuitfile.Contents{
		Program: c.program, Level: c.options.Optimization.level(), Rows: c.rows, Gates: c.gates,
		Constraints: c.size.Constraints, Wires: c.size.Wires, Nonzeros: c.size.Nonzeros,
	})
}

func open(name string, data []byte, asked Options, lim Limits) (*Circuit, error) {
	file, err := circuitfile.Read(name, data, limits.Limits(lim))
	if err != nil {
		return nil, err
	}
	opts := Options{Backend: Groth16, Optimization: levels()[file.Level], Revision: asked.Revision, Limits: lim}
	if file.Gates != nil {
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
		options: opts, program: file.Program, rows: file.Rows, gates: file.Gates,
		size:       Size{Constraints: file.Constraints, Wires: file.Wires, Nonzeros: file.Nonzeros},
		loadSystem: file.LoadSystem,
		digest:     func() container.Digest { return file.Digest },
	}, nil
}
