package syntax

// Walk calls visit for n and, wherever that returns true, for the nodes within, in the order of the source.
// n may be nil.
func Walk(n Node, visit func(Node) bool) {
	if n == nil || !visit(n) {
		return
	}
	switch n := n.(type) {
	case *Block:
		walkAll(n.Stmts, visit)
	case *Declaration:
		if n.Bus != nil {
			Walk(n.Bus, visit)
		}
		walkAll(n.Dims, visit)
	case *Assignment:
		Walk(n.Target, visit)
		Walk(n.Value, visit)
	case *Constraint:
		Walk(n.Left, visit)
		Walk(n.Right, visit)
	case *If:
		Walk(n.Cond, visit)
		Walk(n.Then, visit)
		Walk(n.Else, visit)
	case *Loop:
		Walk(n.Cond, visit)
		Walk(n.Body, visit)
		Walk(n.Step, visit)
	case *Return:
		Walk(n.Value, visit)
	case *Assert:
		Walk(n.Cond, visit)
	case *Log:
		for _, arg := range n.Args {
			Walk(arg.Value, visit)
		}
	case *Access:
		for _, step := range n.Steps {
			Walk(step.Index, visit)
		}
	case *Unary:
		Walk(n.X, visit)
	case *Binary:
		Walk(n.X, visit)
		Walk(n.Y, visit)
	case *Conditional:
		Walk(n.Cond, visit)
		Walk(n.Then, visit)
		Walk(n.Else, visit)
	case *Call:
		walkAll(n.Args, visit)
	case *Anonymous:
		Walk(n.Call, visit)
		for _, input := range n.Inputs {
			Walk(input.Value, visit)
		}
	case *Array:
		walkAll(n.Elements, visit)
	case *Tuple:
		walkAll(n.Elements, visit)
	}
}

func walkAll[N Node](nodes []N, visit func(Node) bool) {
	for _, n := range nodes {
		Walk(n, visit)
	}
}
