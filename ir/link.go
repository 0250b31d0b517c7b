package ir

// scope is what an op knows about its contents.
type scope struct {
	symbols   map[string]*Op // of a module, template or struct: the definitions in it
	included  *Op            // of an include.from: the module of its file
	numValues int32          // how many values have been numbered
}

// Link sets the parent links, value numbers and symbol tables of everything inside op, which is
// the root of a tree or a definition such as a function. It fails if a name is defined twice.
func (op *Op) Link() error {
	return op.link(&scope{})
}

// Define adds a definition, such as a function or a member, to the end of a module, template or struct.
// It links only the definition, so a tree that grows can be searched by name without being linked again.
// It fails, and adds nothing, if the name is taken.
func (op *Op) Define(def *Op) error {
	body := op.Body(0)
	if !op.Kind.holdsDefinitions() || body == nil {
		return Errorf(op.Pos, "%s has no body that can hold definitions", op.Name())
	}
	if def == nil || !def.Attrs.Has("sym_name") {
		return Errorf(op.Pos, "a definition in %s needs the attribute sym_name", op.Name())
	}
	if op.scope == nil {
		if err := op.Link(); err != nil {
			return err
		}
	}
	if err := def.link(op.scope); err != nil {
		return err
	}
	if err := addSymbol(op.scope.symbols, def); err != nil {
		return err
	}
	op.scope.number(def.Results, def, body)
	def.block = body
	body.Ops = append(body.Ops, def)
	return nil
}

func (k Kind) holdsDefinitions() bool { return k == Module || k == PolyTemplate || k == StructDef }

// link links the contents of op. Their values get their numbers from the scope around op, unless op is a
// definition with a body, which starts again from 0.
func (op *Op) link(numbering *scope) error {
	var symbols map[string]*Op
	switch {
	case op.Kind.holdsDefinitions():
		symbols = map[string]*Op{}
		op.scope = &scope{symbols: symbols}
		numbering = op.scope
	case op.Kind == FunctionDef, op.Kind == PolyExpr:
		op.scope = &scope{}
		numbering = op.scope
	}
	for _, region := range op.Regions {
		for _, block := range region.Blocks {
			block.parent = op
			numbering.number(block.Args, nil, block)
			for _, inner := range block.Ops {
				inner.block = block
				numbering.number(inner.Results, inner, block)
				if err := addSymbol(symbols, inner); err != nil {
					return err
				}
				if err := inner.link(numbering); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// number links the results of op, or the arguments of block if op is nil, and gives them the next numbers.
func (s *scope) number(values []*Value, op *Op, block *Block) {
	for i, v := range values {
		v.op = op
		v.block = block
		v.index = int32(i)
		v.id = s.numValues
		s.numValues++
	}
}

// addSymbol enters op under its name, if it has one. symbols is nil where no names are kept, as in a function.
func addSymbol(symbols map[string]*Op, op *Op) error {
	if symbols == nil || !op.Attrs.Has("sym_name") {
		return nil
	}
	name := op.SymbolName()
	if first := symbols[name]; first != nil {
		err := Errorf(op.Pos, "%s is defined twice", Symbol(name))
		err.Notes = []Note{{Pos: first.Pos, Msg: "the first definition is here"}}
		return err
	}
	symbols[name] = op
	return nil
}
