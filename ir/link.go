package ir

// scope is what an op knows about its contents.
type scope struct {
	symbols   map[string]*Op
	included  *Op
	numValues int32
}

// Link sets the parent links, value numbers and symbol tables of everything inside op, which is
// the root of a tree or a definition such as a function. It fails if a name is defined twice.
func (op *Op) Link() error {
	return op.link(&scope{})
}

// link numbers values in outer, unless op is isolated from what is around it.
func (op *Op) link(outer *scope) error {
	var symbols map[string]*Op
	switch op.Kind {
	case Module, PolyTemplate, StructDef:
		symbols = map[string]*Op{}
		fallthrough
	case FunctionDef, PolyExpr:
		op.scope = &scope{symbols: symbols}
		outer = op.scope
	}
	for _, region := range op.Regions {
		for _, block := range region.Blocks {
			block.parent = op
			outer.number(block.Args, nil, block)
			for _, inner := range block.Ops {
				inner.block = block
				outer.number(inner.Results, inner, block)
				if err := define(symbols, inner); err != nil {
					return err
				}
				if err := inner.link(outer); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (s *scope) number(values []*Value, op *Op, block *Block) {
	for i, v := range values {
		v.op, v.block, v.index, v.id = op, block, int32(i), s.numValues
		s.numValues++
	}
}

func define(symbols map[string]*Op, op *Op) error {
	if symbols == nil || !op.Attrs.Has("sym_name") {
		return nil
	}
	name := op.SymbolName()
	if first := symbols[name]; first != nil {
		err := Errorf(op.Pos, "%s is defined twice", Symbol(name))
		err.Notes = []Note{{first.Pos, "the first definition is here"}}
		return err
	}
	symbols[name] = op
	return nil
}
